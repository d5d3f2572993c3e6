unvex_module(core PRIVATE TBB::tbb)
target_include_directories(unvex_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
unvex_module(search USES core)
unvex_module(picture USES core PRIVATE nlohmann_json::nlohmann_json)
unvex_embed(unvex_picture viewers unvex/picture/assets.hpp unvex::picture::viewer_assets)
unvex_module(pc USES picture PRIVATE tsl::robin_map ${UNVEX_RE2})
unvex_module(slither USES picture)
target_include_directories(unvex_slither SYSTEM PUBLIC ${GMP_INCLUDE_DIR})
target_link_libraries(unvex_slither PUBLIC ${UNVEX_GMPXX} ${UNVEX_GMP})
unvex_module(stones USES picture PRIVATE tsl::robin_map)
unvex_module(hex USES picture PRIVATE nlohmann_json::nlohmann_json)
unvex_module(elevator USES search picture PRIVATE tsl::robin_map)
unvex_module(store USES core PRIVATE ${UNVEX_SQLITECPP} ${UNVEX_SQLITE})
unvex_module(commands USES pc slither stones hex elevator store PRIVATE nlohmann_json::nlohmann_json)

add_executable(derive_linear_rule tools/derive_linear_rule.cpp)
unvex_compile_options(derive_linear_rule)
target_link_libraries(derive_linear_rule PRIVATE unvex_core unvex_search unvex_picture unvex_elevator)
add_custom_command(OUTPUT built_rule.cpp COMMAND derive_linear_rule built_rule.cpp DEPENDS derive_linear_rule)

add_library(unvex STATIC built_rule.cpp)
add_library(unvex::unvex ALIAS unvex)
target_link_libraries(unvex PUBLIC unvex_core unvex_search unvex_picture
    unvex_pc unvex_slither unvex_stones unvex_hex unvex_elevator unvex_store unvex_commands)

# Inside another project, there is only the library.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

unvex_module(verbs USES commands)
target_compile_definitions(unvex_verbs PUBLIC UNVEX_VERSION="${PROJECT_VERSION}")
unvex_module(cli USES verbs PRIVATE CLI11::CLI11)
unvex_module(server USES verbs PRIVATE nlohmann_json::nlohmann_json PkgConfig::httplib)
unvex_embed(unvex_server workbench unvex/server/pages.hpp unvex::server::workbench_assets)

set(build_origin ${CMAKE_CURRENT_BINARY_DIR}/build_origin.cpp)
add_custom_target(unvex_find_origin BYPRODUCTS ${build_origin} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${build_origin} -DWITH_CHANGES=${UNVEX_DEVELOP}
            -P ${PROJECT_SOURCE_DIR}/cmake/build_origin.cmake)
add_library(unvex_origin OBJECT ${build_origin})
target_link_libraries(unvex_origin PRIVATE unvex_verbs)

function(unvex_program target name front_end)
    add_executable(${target} ${front_end}/main.cpp)
    unvex_compile_options(${target})
    target_link_libraries(${target} PRIVATE unvex_${front_end} unvex_verbs unvex_origin unvex CLI11::CLI11)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

unvex_program(unvex_program unvex cli)
unvex_program(unvex_web unvex-web server)
add_dependencies(unvex_program unvex_web)
