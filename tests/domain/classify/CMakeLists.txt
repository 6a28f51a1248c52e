belay_test(tst_classify LINK belay_domain)
belay_test(tst_livetables LINK belay_domain belay_testsupport LABELS n8n)
