belay_tests(LINK belay_engine)
