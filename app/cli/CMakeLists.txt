find_package(CLI11 2.1 REQUIRED)
pkg_check_modules(MHD REQUIRED IMPORTED_TARGET libmicrohttpd)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(belay_cli STATIC ${sources})
target_link_libraries(belay_cli PUBLIC belay_engine PRIVATE belay_secrets CLI11::CLI11 PkgConfig::MHD)
target_compile_definitions(belay_cli PRIVATE BELAY_VERSION="${PROJECT_VERSION}")
set_source_files_properties(commandline.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(belay-cli main.cpp)
target_link_libraries(belay-cli PRIVATE belay_cli)
