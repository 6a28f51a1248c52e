find_package(Qt6 6.4 REQUIRED COMPONENTS Network Test)
set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# belay_test(tst_NAME [LINK libraries...] [LABELS labels...]) builds and registers tst_NAME.cpp.
function(belay_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;LABELS")
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE belay_flags Qt6::Test ${arg_LINK})
    # Optimising a test takes longer than running it.
    target_compile_options(${name} PRIVATE -O0)
    add_test(NAME ${name} COMMAND ${name})
    # Qt Test 6.4 can count a function's time from the program's start, so its limit is that of the whole program. It
    # strikes before ctest's, since it prints where the test hangs.
    set_tests_properties(${name} PROPERTIES TIMEOUT 960 LABELS "${arg_LABELS}"
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LANGUAGE=en;QTEST_FUNCTION_TIMEOUT=900000")
endfunction()

# Does so for each tst_*.cpp of the folder.
function(belay_tests)
    file(GLOB files CONFIGURE_DEPENDS tst_*.cpp)
    foreach(file ${files})
        cmake_path(GET file STEM name)
        belay_test(${name} ${ARGN})
    endforeach()
endfunction()

add_subdirectory(support)
add_subdirectory(benchmark)
add_subdirectory(fuzz)
add_subdirectory(rig)
add_subdirectory(domain)
add_subdirectory(secrets)
add_subdirectory(n8n)
add_subdirectory(store)
add_subdirectory(engine)
add_subdirectory(cli)
add_subdirectory(tables)
add_subdirectory(views)
add_subdirectory(e2e)
add_subdirectory(faults)
