pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)

file(GLOB sources CONFIGURE_DEPENDS *.cpp alerts/*.cpp cases/*.cpp costs/*.cpp edit/*.cpp gates/*.cpp green/*.cpp
    health/*.cpp language/*.cpp policy/*.cpp readiness/*.cpp runs/*.cpp verdict/*.cpp watch/*.cpp workflows/*.cpp)
add_library(belay_domain STATIC ${sources})
target_link_libraries(belay_domain
    PUBLIC belay_flags Qt6::Core nlohmann_json::nlohmann_json tl::expected
    PRIVATE PkgConfig::RE2)

file(GLOB rule_tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/rules/*.json
    ${PROJECT_SOURCE_DIR}/resources/policy/*.json ${PROJECT_SOURCE_DIR}/resources/prices/*.json
    ${PROJECT_SOURCE_DIR}/resources/prices/*.csv)
qt_add_resources(belay_domain rule_tables PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${rule_tables})

find_package(Qt6 6.4 REQUIRED COMPONENTS LinguistTools)
set(translations ${PROJECT_SOURCE_DIR}/resources/translations)
set(chinese ${CMAKE_CURRENT_BINARY_DIR}/belay_zh_CN.qm)
add_custom_command(OUTPUT ${chinese}
    COMMAND Qt6::lrelease -silent -nounfinished ${translations}/belay_zh_CN.ts -qm ${chinese}
    DEPENDS ${translations}/belay_zh_CN.ts)
qt_add_resources(belay_domain translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${chinese})
qt_add_resources(belay_domain sentences PREFIX /translations BASE ${translations}
    FILES ${translations}/headlines.txt ${translations}/sentences.txt)

add_subdirectory(classify)
add_subdirectory(effects)
add_subdirectory(redact)
