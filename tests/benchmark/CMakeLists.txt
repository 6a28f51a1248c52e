set(CMAKE_AUTOMOC OFF)

add_library(belay_madeup STATIC madeup.cpp)
target_link_libraries(belay_madeup PUBLIC belay_engine)

add_executable(belay-bench history.cpp main.cpp stopwatch.cpp tour.cpp windowdriver.cpp work.cpp)
target_link_libraries(belay-bench PRIVATE belay_madeup belay_views Qt6::Network)
set_target_properties(belay-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(belay-bench belay-cli)
