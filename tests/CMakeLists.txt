find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(test_cache ${PROJECT_BINARY_DIR}/test-cache)

add_library(unvex_test_support STATIC support/process.cpp)
unvex_compile_options(unvex_test_support)
target_include_directories(unvex_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(unvex_test_support PUBLIC
    UNVEX_PROGRAM="$<TARGET_FILE:unvex_program>"
    UNVEX_PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
    UNVEX_TEST_CACHE="${test_cache}")
target_link_libraries(unvex_test_support PUBLIC unvex)

file(GLOB test_sources CONFIGURE_DEPENDS core/*.cpp search/*.cpp pc/*.cpp slither/*.cpp stones/*.cpp hex/*.cpp elevator/*.cpp cli/*.cpp)
add_executable(unvex_tests ${test_sources})
unvex_compile_options(unvex_tests)
target_link_libraries(unvex_tests PRIVATE
    unvex_test_support unvex_baselines GTest::gmock_main rapidcheck nlohmann_json::nlohmann_json)
# Under the sanitizers, g++ 12 warns about the inside of std::regex.
set_source_files_properties(cli/pc_hydra_test.cpp pc/formats_test.cpp PROPERTIES
    COMPILE_OPTIONS $<$<AND:$<CONFIG:Debug>,$<CXX_COMPILER_ID:GNU>>:-Wno-maybe-uninitialized>)
add_dependencies(unvex_tests unvex_program)
add_subdirectory(fuzz)

# Forced, so that the tests see what the code builds today.
add_test(NAME Setup.BuildsTheTable COMMAND unvex_program pc table build --force)
set_tests_properties(Setup.BuildsTheTable PROPERTIES FIXTURES_SETUP table ENVIRONMENT UNVEX_CACHE=${test_cache})

# The seed keeps the property tests repeatable. Run build/tests/unvex_tests directly for a new seed each time.
gtest_discover_tests(unvex_tests DISCOVERY_MODE PRE_TEST
    PROPERTIES FIXTURES_REQUIRED table ENVIRONMENT "RC_PARAMS=seed=2027 max_success=300")
