add_compile_definitions(BELAY_CLI="$<TARGET_FILE:belay-cli>")
belay_tests(LINK belay_store belay_testsupport Qt6::Network LABELS n8n postgresql)
get_directory_property(programs BUILDSYSTEM_TARGETS)
foreach(program ${programs})
    add_dependencies(${program} belay-cli)
endforeach()
target_link_libraries(tst_drills PRIVATE belay_engine)
target_compile_definitions(tst_install PRIVATE BELAY_CPACK="${CMAKE_CPACK_COMMAND}"
    BELAY_CPACK_CONFIG="${PROJECT_BINARY_DIR}/CPackConfig.cmake")
add_dependencies(tst_install belay_installables)
target_link_libraries(tst_care PRIVATE belay_engine)
target_link_libraries(tst_watchers PRIVATE belay_engine)
# The longest start first, so that none is left running alone at the end.
set_tests_properties(tst_liveedits tst_workflows tst_liveretries tst_liven8n tst_watchers tst_gates PROPERTIES COST 200)
