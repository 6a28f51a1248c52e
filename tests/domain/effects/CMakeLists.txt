belay_test(tst_effects LINK belay_domain)
