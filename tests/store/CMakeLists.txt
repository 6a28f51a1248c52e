belay_tests(LINK belay_store belay_testsupport)
target_link_libraries(tst_queue PRIVATE belay_madeup)
target_link_libraries(tst_store PRIVATE Qt6::Sql)
