unvex_module(core PRIVATE TBB::tbb)
target_include_directories(unvex_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
unvex_module(search USES core)
unvex_module(pc USES core PRIVATE tsl::robin_map ${RE2_LIBRARY})
unvex_module(slither USES core)
target_include_directories(unvex_slither SYSTEM PUBLIC ${GMP_INCLUDE_DIR})
target_link_libraries(unvex_slither PUBLIC ${GMPXX_LIBRARY} ${GMP_LIBRARY})
unvex_module(stones USES core PRIVATE tsl::robin_map)
unvex_module(hex USES core PRIVATE nlohmann_json::nlohmann_json)
unvex_module(elevator USES search PRIVATE tsl::robin_map)
unvex_module(store USES core PRIVATE ${SQLITECPP_LIBRARY} ${SQLITE_LIBRARY})
unvex_module(commands USES pc slither stones hex elevator store PRIVATE nlohmann_json::nlohmann_json)

add_executable(derive_linear_rule tools/derive_linear_rule.cpp)
unvex_compile_options(derive_linear_rule)
target_link_libraries(derive_linear_rule PRIVATE unvex_core unvex_search unvex_elevator)
add_custom_command(OUTPUT built_rule.cpp COMMAND derive_linear_rule built_rule.cpp DEPENDS derive_linear_rule)

add_library(unvex STATIC built_rule.cpp)
add_library(unvex::unvex ALIAS unvex)
target_link_libraries(unvex PUBLIC
    unvex_core unvex_search unvex_pc unvex_slither unvex_stones unvex_hex unvex_elevator unvex_store unvex_commands)

unvex_module(cli USES commands PRIVATE CLI11::CLI11)
target_compile_definitions(unvex_cli PRIVATE UNVEX_VERSION="${PROJECT_VERSION}")

set(build_origin ${CMAKE_CURRENT_BINARY_DIR}/build_origin.cpp)
add_custom_target(unvex_build_origin BYPRODUCTS ${build_origin} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${build_origin} -DWITH_CHANGES=${UNVEX_DEVELOP}
            -P ${PROJECT_SOURCE_DIR}/cmake/build_origin.cmake)

add_executable(unvex_program ${build_origin})
target_link_libraries(unvex_program PRIVATE unvex_cli unvex)
set_target_properties(unvex_program PROPERTIES OUTPUT_NAME unvex RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
