cmake_minimum_required(VERSION 3.25)
project(unvex VERSION 0.1.0 DESCRIPTION "Exact solvers for hard puzzles" LANGUAGES CXX)

option(UNVEX_DEVELOP "Build the tests and benchmarks, and treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

find_program(CCACHE ccache)
if(CCACHE AND PROJECT_IS_TOP_LEVEL)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(TBB 2021 REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(GMP_INCLUDE_DIR gmpxx.h REQUIRED)
# Archives first, since each shared library adds to every start.
find_library(GMPXX_LIBRARY NAMES libgmpxx.a gmpxx REQUIRED)
find_library(GMP_LIBRARY NAMES libgmp.a gmp REQUIRED)
find_library(RE2_LIBRARY NAMES libre2.a re2 REQUIRED)
find_library(SQLITECPP_LIBRARY NAMES libSQLiteCpp.a SQLiteCpp REQUIRED)
find_library(SQLITE_LIBRARY NAMES libsqlite3.a sqlite3 REQUIRED)

include(cmake/modules.cmake)
add_subdirectory(src)
include(cmake/install.cmake)

if(UNVEX_DEVELOP)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
