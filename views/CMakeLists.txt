find_package(Qt6 6.4 REQUIRED COMPONENTS DBus Svg)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(belay_views STATIC ${sources})
set_target_properties(belay_views PROPERTIES AUTOMOC ON)
target_link_libraries(belay_views PUBLIC belay_tables Qt6::Widgets PRIVATE Qt6::DBus Qt6::Svg)

file(GLOB looks CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/theme/*)
qt_add_resources(belay_views looks PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${looks})

# The Bootstrap icons that `views::icon` can name.
set(icons
    arrow-left
    arrow-repeat
    box-arrow-up-right
    check-circle
    check-lg
    chevron-down
    chevron-right
    clipboard
    download
    exclamation-triangle
    exclamation-triangle-fill
    eye
    funnel
    gear
    inbox
    info-circle
    journal-text
    plus-lg
    search
    shield-check
    slash-circle
    three-dots
    x
    x-lg)
list(TRANSFORM icons APPEND .svg)
find_path(BOOTSTRAP_ICONS inbox.svg PATHS /usr/share/bootstrap-icons/svg REQUIRED)
list(TRANSFORM icons PREPEND ${BOOTSTRAP_ICONS}/)
qt_add_resources(belay_views icons PREFIX /icons BASE ${BOOTSTRAP_ICONS} FILES ${icons})
