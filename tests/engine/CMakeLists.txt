belay_tests(LINK belay_engine belay_testsupport LABELS n8n postgresql)
target_compile_definitions(tst_bulk PRIVATE BELAY_CLI="$<TARGET_FILE:belay-cli>")
add_dependencies(tst_bulk belay-cli)
