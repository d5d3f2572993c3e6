# What libunvex links to. The build and the installed package both find them with this.

find_package(TBB 2021 REQUIRED)
# Archives first, since each shared library adds to every start.
find_library(UNVEX_GMPXX NAMES libgmpxx.a gmpxx REQUIRED)
find_library(UNVEX_GMP NAMES libgmp.a gmp REQUIRED)
find_library(UNVEX_RE2 NAMES libre2.a re2 REQUIRED)
find_library(UNVEX_SQLITECPP NAMES libSQLiteCpp.a SQLiteCpp REQUIRED)
find_library(UNVEX_SQLITE NAMES libsqlite3.a sqlite3 REQUIRED)
