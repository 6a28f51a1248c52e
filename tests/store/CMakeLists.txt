belay_tests(LINK belay_store belay_testsupport)
