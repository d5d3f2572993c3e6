cmake_minimum_required(VERSION 3.25)
project(five_puzzles LANGUAGES CXX)

find_package(unvex 0.1 REQUIRED)
add_executable(five_puzzles main.cpp)
target_link_libraries(five_puzzles PRIVATE unvex::unvex)
