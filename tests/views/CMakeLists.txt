belay_tests(LINK belay_views belay_testsupport LABELS n8n)
