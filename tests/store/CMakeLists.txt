belay_tests(LINK belay_store)
