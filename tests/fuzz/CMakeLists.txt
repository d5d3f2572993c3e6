option(UNVEX_LIBFUZZER "Link unvex-fuzz, which needs clang" OFF)

add_library(unvex_fuzz_readers STATIC readers.cpp requests.cpp)
unvex_compile_options(unvex_fuzz_readers)
target_link_libraries(unvex_fuzz_readers PUBLIC unvex_test_support PRIVATE unvex_server unvex_verbs)

# Every build compiles the entry points, so that they cannot rot.
add_library(unvex_fuzz_main OBJECT main.cpp)
unvex_compile_options(unvex_fuzz_main)
target_link_libraries(unvex_fuzz_main PUBLIC unvex_fuzz_readers)

target_sources(unvex_tests PRIVATE readers_test.cpp)
target_link_libraries(unvex_tests PRIVATE unvex_fuzz_readers unvex_origin)
add_dependencies(unvex_tests unvex_fuzz_main)

if(UNVEX_LIBFUZZER)
    add_executable(unvex_fuzz)
    target_link_libraries(unvex_fuzz PRIVATE unvex_fuzz_main unvex_origin -fsanitize=fuzzer)
    set_target_properties(unvex_fuzz PROPERTIES OUTPUT_NAME unvex-fuzz RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

# The templates of oneTBB are compiled here, and would be reported for what its uninstrumented library orders.
if(CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=thread")
    set_source_files_properties(${PROJECT_SOURCE_DIR}/src/core/workers.cpp TARGET_DIRECTORY unvex_core PROPERTIES
        COMPILE_OPTIONS -fno-sanitize=thread)
endif()
