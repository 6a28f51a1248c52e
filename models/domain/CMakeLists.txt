pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)

add_library(belay_domain STATIC
    cases/attempt.cpp
    cases/casestate.cpp
    cases/runid.cpp
    cases/searchtext.cpp
    cases/summary.cpp
    cases/tier.cpp
    errorclass.cpp
    json.cpp
    rules.cpp
    ruletable.cpp
    runs/evidence.cpp
    runs/execution.cpp
    runs/outline.cpp
    runs/reading.cpp
    runs/rundata.cpp
    runs/runsummary.cpp
    verdict/drift.cpp
    verdict/replayrisk.cpp
    verdict/verdict.cpp)
target_link_libraries(belay_domain
    PUBLIC belay_flags Qt6::Core nlohmann_json::nlohmann_json tl::expected
    PRIVATE PkgConfig::RE2)

file(GLOB rule_tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/rules/*.json)
qt_add_resources(belay_domain rule_tables PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${rule_tables})

add_subdirectory(classify)
add_subdirectory(effects)
add_subdirectory(redact)
