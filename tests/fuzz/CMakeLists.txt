set(CMAKE_AUTOMOC OFF)

# Every preset compiles it, so that it keeps up with the parsers. Only `fuzz` has libFuzzer to link it with.
add_library(belay_fuzzing OBJECT main.cpp parsers.cpp)
target_link_libraries(belay_fuzzing PUBLIC belay_n8n)
belay_compile_by_folder(belay_fuzzing)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(belay-fuzz)
    target_link_libraries(belay-fuzz PRIVATE belay_fuzzing)
    target_link_options(belay-fuzz PRIVATE -fsanitize=fuzzer)
endif()
