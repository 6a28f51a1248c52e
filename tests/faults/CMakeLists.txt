add_test(NAME faults COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh --programs $<TARGET_FILE_DIR:belay-cli> --runs 60)
set_tests_properties(faults PROPERTIES TIMEOUT 600 LABELS n8n COST 200)
