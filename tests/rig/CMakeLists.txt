belay_test(tst_rig LINK belay_testsupport Qt6::Sql LABELS n8n postgresql)
