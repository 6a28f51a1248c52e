add_executable(belay main.cpp)
target_link_libraries(belay PRIVATE belay_views)
target_compile_definitions(belay PRIVATE BELAY_VERSION="${PROJECT_VERSION}")
