# The language and the warnings, for every target of the project.
function(unvex_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # Vector arguments never cross a call that is not inlined, so notes on their calling convention do not apply.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wno-psabi)
    # The stable_sort of g++ 12's library calls a deprecated function, which only clang reports.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${UNVEX_DEVELOP})
    # Debian ships no archive of fmt, and each shared library adds to every start.
    target_link_libraries(${target} PRIVATE fmt::fmt-header-only)
endfunction()

# Makes src/NAME the target unvex_NAME. Its headers can be included, as <unvex/NAME/...>, only by targets that link to
# it, because each module has an include folder of its own. That enforces who may include whom.
function(unvex_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;PRIVATE")
    set(include_folder ${PROJECT_BINARY_DIR}/include/${name})
    file(MAKE_DIRECTORY ${include_folder}/unvex)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${name} ${include_folder}/unvex/${name} SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)

    add_library(unvex_${name} OBJECT ${sources})
    unvex_compile_options(unvex_${name})
    target_include_directories(unvex_${name} PUBLIC ${include_folder})
    list(TRANSFORM module_USES PREPEND unvex_)
    target_link_libraries(unvex_${name} PUBLIC ${module_USES} PRIVATE ${module_PRIVATE})
endfunction()
