belay_tests(LINK belay_n8n belay_testsupport LABELS n8n)
