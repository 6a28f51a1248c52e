belay_tests(LINK belay_views belay_testsupport LABELS n8n)
target_link_libraries(tst_window PRIVATE belay_madeup)
set_tests_properties(tst_window PROPERTIES LABELS "")
