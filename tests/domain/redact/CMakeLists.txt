belay_tests(LINK belay_domain)
