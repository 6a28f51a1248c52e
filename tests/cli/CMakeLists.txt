add_compile_definitions(BELAY_CLI="$<TARGET_FILE:belay-cli>")
belay_test(tst_cli LINK belay_testsupport Qt6::Sql LABELS n8n postgresql)
add_dependencies(tst_cli belay-cli)
