add_compile_definitions(BELAY_CLI="$<TARGET_FILE:belay-cli>")
belay_test(tst_liven8n LINK belay_store belay_testsupport Qt6::Network LABELS n8n postgresql)
add_dependencies(tst_liven8n belay-cli)
