find_library(CADICAL_LIBRARY cadical REQUIRED)

# The tests use these as oracles too.
add_library(unvex_baselines STATIC baselines/lazy_cuts.cpp baselines/plug_dp.cpp)
unvex_compile_options(unvex_baselines)
target_include_directories(unvex_baselines PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(unvex_baselines PUBLIC unvex PRIVATE ${CADICAL_LIBRARY})

add_executable(unvex_bench main.cpp pc.cpp pc_players.cpp slither.cpp stones.cpp hex.cpp elevator.cpp
    calls.cpp interfaces.cpp)
unvex_compile_options(unvex_bench)
target_link_libraries(unvex_bench PRIVATE unvex_test_support unvex_baselines unvex_server unvex_verbs unvex_origin
    CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::httplib)
set_target_properties(unvex_bench PROPERTIES OUTPUT_NAME unvex-bench RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The tests build these against an installed library. This tells the linter how they are compiled.
add_executable(sliding_tiles EXCLUDE_FROM_ALL ../examples/sliding-tiles/main.cpp)
unvex_compile_options(sliding_tiles)
target_link_libraries(sliding_tiles PRIVATE unvex)
add_executable(five_puzzles EXCLUDE_FROM_ALL ../examples/library/main.cpp)
unvex_compile_options(five_puzzles)
target_link_libraries(five_puzzles PRIVATE unvex)

add_executable(unvex_bench_search search_main.cpp)
unvex_compile_options(unvex_bench_search)
target_link_libraries(unvex_bench_search PRIVATE unvex)
target_compile_definitions(unvex_bench PRIVATE UNVEX_BENCH_SEARCH="$<TARGET_FILE:unvex_bench_search>")
add_dependencies(unvex_bench unvex_program unvex_bench_search)
