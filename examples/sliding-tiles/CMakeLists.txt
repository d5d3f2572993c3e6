cmake_minimum_required(VERSION 3.25)
project(sliding_tiles LANGUAGES CXX)

find_package(unvex REQUIRED)
add_executable(tiles main.cpp)
target_link_libraries(tiles PRIVATE unvex::unvex)
