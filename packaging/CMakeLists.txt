# What `cmake --install` installs, and the Debian packages that cpack makes of its two components.
include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATAROOTDIR})
set(made ${CMAKE_CURRENT_BINARY_DIR})
set(BELAY_MAINTAINER "The Belay contributors <belay@example.com>" CACHE STRING "The packages' maintainer")
string(TIMESTAMP day "%Y-%m-%d" UTC)
string(TIMESTAMP moment "%a, %d %b %Y 00:00:00 +0000" UTC)

# Installs a file compressed, as Debian wants it.
function(belay_install_gzipped source destination component)
    cmake_path(GET source FILENAME name)
    set(gzipped ${made}/${component}/${name}.gz)
    file(MAKE_DIRECTORY ${made}/${component})
    add_custom_command(OUTPUT ${gzipped} COMMAND gzip -9nc ${source} > ${gzipped} DEPENDS ${source} VERBATIM)
    target_sources(belay_installables PRIVATE ${gzipped})
    install(FILES ${gzipped} DESTINATION ${destination} COMPONENT ${component})
endfunction()

# Installs a program with what each package has. The component is named after both.
function(belay_install_program program manual)
    add_dependencies(belay_installables ${program})
    install(TARGETS ${program} COMPONENT ${program})
    belay_install_gzipped(${manual} ${CMAKE_INSTALL_MANDIR}/man1 ${program})
    belay_install_gzipped(${made}/changelog ${share}/doc/${program} ${program})
    install(FILES debian/copyright DESTINATION ${share}/doc/${program} COMPONENT ${program})
    install(FILES debian/${program}.overrides DESTINATION ${share}/lintian/overrides RENAME ${program}
        COMPONENT ${program})
endfunction()

add_custom_target(belay_installables ALL)
configure_file(debian/changelog.in changelog @ONLY)
add_custom_command(OUTPUT ${made}/belay-cli.1 COMMAND belay-cli manual > ${made}/belay-cli.1 DEPENDS belay-cli VERBATIM)

belay_install_program(belay-cli ${made}/belay-cli.1)
belay_install_gzipped(${CMAKE_CURRENT_SOURCE_DIR}/man/belay-service.8 ${CMAKE_INSTALL_MANDIR}/man8 belay-cli)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME belay-cli)
install(PROGRAMS service/belay-service.sh TYPE SBIN RENAME belay-service)
install(FILES service/belay-watch.service DESTINATION lib/systemd/system)
install(FILES completion/bash.sh DESTINATION ${share}/bash-completion/completions RENAME belay-cli)
install(FILES completion/_belay-cli DESTINATION ${share}/zsh/vendor-completions)
install(FILES completion/belay-cli.fish DESTINATION ${share}/fish/vendor_completions.d)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${share}/doc/belay-cli)
install(DIRECTORY ../docs DESTINATION ${share}/doc/belay-cli)

if(BELAY_BUILD_WINDOW)
    belay_install_program(belay ${CMAKE_CURRENT_SOURCE_DIR}/man/belay.1)
    configure_file(belay.metainfo.xml.in com.example.belay.metainfo.xml @ONLY)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME belay)
    install(FILES belay.desktop DESTINATION ${share}/applications)
    install(FILES ${made}/com.example.belay.metainfo.xml DESTINATION ${share}/metainfo)
    install(FILES ../resources/theme/belay.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${BELAY_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "operations console for n8n")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_PACKAGE_SOURCE belay)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# dpkg-shlibdeps finds the libraries that are linked. Those named below are loaded at run time.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(about "Belay shows each failed n8n run with its secrets masked, says whether a replay
could do something twice, sends it at most once, and logs every action.")

set(CPACK_DEBIAN_BELAY-CLI_PACKAGE_NAME belay-cli)
set(CPACK_DEBIAN_BELAY-CLI_DESCRIPTION "${about}

This package has the command line and a systemd unit for the watcher. It needs
no graphical library.")
set(CPACK_DEBIAN_BELAY-CLI_PACKAGE_DEPENDS "libqt6sql6-sqlite, libqt6sql6-psql, ca-certificates, tzdata, adduser")
set(CPACK_DEBIAN_BELAY-CLI_PACKAGE_SUGGESTS "belay, bash-completion")
set(CPACK_DEBIAN_BELAY-CLI_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_BELAY-CLI_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/debian/)

set(CPACK_DEBIAN_BELAY_PACKAGE_NAME belay)
set(CPACK_DEBIAN_BELAY_DESCRIPTION "${about}

This package has the window.")
set(CPACK_DEBIAN_BELAY_PACKAGE_DEPENDS "belay-cli (= ${PROJECT_VERSION}), qt6-qpa-plugins, \
qt6-translations-l10n, libsecret-1-0, fonts-inter, hicolor-icon-theme")
set(CPACK_DEBIAN_BELAY_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-noto-cjk, qt6-wayland")
include(CPack)
