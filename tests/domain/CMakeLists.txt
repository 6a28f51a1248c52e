belay_test(tst_json LINK belay_domain)

add_subdirectory(classify)
add_subdirectory(effects)
add_subdirectory(redact)
