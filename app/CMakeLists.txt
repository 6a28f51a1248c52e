add_subdirectory(cli)
if(BELAY_BUILD_WINDOW)
    add_subdirectory(window)
endif()
