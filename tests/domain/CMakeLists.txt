belay_tests(LINK belay_domain)

add_subdirectory(classify)
add_subdirectory(effects)
add_subdirectory(redact)
