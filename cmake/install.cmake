# The program, the library, its headers, and a package for find_package(unvex).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS unvex unvex_program)
install(DIRECTORY src/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/unvex
    FILES_MATCHING PATTERN "*.hpp" REGEX "/src/(cli|tools)$" EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/unvex)
configure_package_config_file(cmake/unvexConfig.cmake.in unvexConfig.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(unvexConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/unvexConfig.cmake ${PROJECT_BINARY_DIR}/unvexConfigVersion.cmake
    DESTINATION ${package_folder})
