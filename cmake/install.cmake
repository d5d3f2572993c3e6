# What `cmake --install` puts in place, and the Debian package of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS unvex unvex_program unvex_web)
install(DIRECTORY src/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/unvex
    FILES_MATCHING PATTERN "*.hpp" REGEX "/src/(cli|server|tools|verbs)$" EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/unvex)
configure_package_config_file(cmake/unvexConfig.cmake.in unvexConfig.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(unvexConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/unvexConfig.cmake ${PROJECT_BINARY_DIR}/unvexConfigVersion.cmake cmake/libraries.cmake
    DESTINATION ${package_folder})

add_custom_command(OUTPUT unvex.1 VERBATIM DEPENDS unvex_program unvex_web packaging/write-man-page.sh packaging/unvex.1.in
    COMMAND sh ${PROJECT_SOURCE_DIR}/packaging/write-man-page.sh $<TARGET_FILE:unvex_program> > unvex.1)
add_custom_target(unvex_installables ALL DEPENDS unvex.1)
install(FILES ${PROJECT_BINARY_DIR}/unvex.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME unvex)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
install(PROGRAMS scripts/prove-slurm.sh DESTINATION ${CMAKE_INSTALL_DOCDIR}/scripts)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The unvex project")
set(CPACK_PACKAGE_DESCRIPTION "Tetris perfect clears, Slitherlink, stepping stones, the ICFP 2015 game and the elevator
of Advent of Code 2016, from the command line, a browser or C++.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only programs that link the library need these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libtbb-dev, libre2-dev, libgmp-dev, libsqlitecpp-dev, libsqlite3-dev")
include(CPack)
