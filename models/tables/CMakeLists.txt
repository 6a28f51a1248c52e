file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(belay_tables STATIC ${sources})
set_target_properties(belay_tables PROPERTIES AUTOMOC ON)
target_link_libraries(belay_tables PUBLIC belay_engine)
