cmake_minimum_required(VERSION 3.25)
project(Belay VERSION 0.4.0 DESCRIPTION "Operations console for n8n" LANGUAGES CXX)

option(BELAY_WERROR "Treat compiler warnings as errors" OFF)
option(BELAY_BUILD_WINDOW "Build the window, and not only belay-cli" ON)
include(CMakeDependentOption)
cmake_dependent_option(BUILD_TESTING "Build the tests and the benchmark" ON BELAY_BUILD_WINDOW OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Sql)
if(BELAY_BUILD_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
endif()
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tl-expected REQUIRED)
find_package(PkgConfig REQUIRED)

add_library(belay_flags INTERFACE)
target_include_directories(belay_flags INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(belay_flags INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    # Designated initialisers leave the other fields at their defaults on purpose.
    -Wno-missing-field-initializers
    $<$<BOOL:${BELAY_WERROR}>:-Werror>)
target_compile_definitions(belay_flags INTERFACE
    QT_DISABLE_DEPRECATED_BEFORE=0x060400 QT_NO_CAST_TO_ASCII QT_NO_CAST_FROM_BYTEARRAY
    QT_NO_URL_CAST_FROM_STRING QT_NO_FOREACH JSON_USE_IMPLICIT_CONVERSIONS=0)

# Compiles each folder of the targets as one unit, since reading Qt's headers is most of a file's time. So a name that is
# local to a file must be the only one in its folder.
function(belay_compile_by_folder)
    foreach(target ${ARGN})
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
        # GCC takes each included source for a header.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
        get_target_property(base ${target} SOURCE_DIR)
        get_target_property(sources ${target} SOURCES)
        list(FILTER sources INCLUDE REGEX "\\.cpp$")
        list(FILTER sources EXCLUDE REGEX "qrc_")
        foreach(source ${sources})
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base})
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(GET folder FILENAME group)
            # Clang's analyzer looks into the included files only where the unit has this word in its name.
            set_source_files_properties(${source} TARGET_DIRECTORY ${target}
                PROPERTIES UNITY_GROUP UnifiedSource_${group})
        endforeach()
    endforeach()
endfunction()

add_subdirectory(models)
add_subdirectory(app)
belay_compile_by_folder(belay_domain belay_n8n belay_notify belay_store belay_engine belay_tables belay_cli)
if(BELAY_BUILD_WINDOW)
    add_subdirectory(views)
    belay_compile_by_folder(belay_views)
endif()
add_subdirectory(packaging)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
