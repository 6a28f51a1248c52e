belay_tests(LINK belay_engine belay_testsupport LABELS n8n postgresql)
