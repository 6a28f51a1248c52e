pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(belay_store STATIC ${sources})
target_link_libraries(belay_store PUBLIC belay_domain PRIVATE belay_secrets Qt6::Sql PkgConfig::ZSTD)

file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/schema/*.sql
    ${PROJECT_SOURCE_DIR}/resources/team/*.sql)
qt_add_resources(belay_store migrations PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${migrations})
