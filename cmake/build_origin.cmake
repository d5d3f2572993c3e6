# Run at every build, as a script. Writes OUTPUT, a source file with the commit of SOURCE and, if WITH_CHANGES is set,
# its uncommitted changes. The file is touched only when those differ.

function(git result)
    execute_process(COMMAND git ${ARGN} WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE output ERROR_QUIET)
    set(${result} "${output}" PARENT_SCOPE)
endfunction()

set(commit "")
set(changes "")
# Inside another project's checkout, git would answer for that.
if(EXISTS ${SOURCE}/.git)
    git(commit rev-parse --verify --quiet HEAD)
    string(STRIP "${commit}" commit)
endif()
if(commit AND WITH_CHANGES)
    set(paths src cmake CMakeLists.txt CMakePresets.json)
    set(diff diff --no-color --no-ext-diff --src-prefix=a/ --dst-prefix=b/)
    git(changes ${diff} HEAD -- ${paths})
    list(TRANSFORM paths REPLACE "^src$" "src/*.[ch]pp")
    git(new_files ls-files --others --exclude-standard -- ${paths})
    string(REGEX MATCHALL "[^\n]+" new_files "${new_files}")
    foreach(file IN LISTS new_files)
        git(patch ${diff} --no-index -- /dev/null ${file})
        string(APPEND changes "${patch}")
    endforeach()
endif()

# Every byte is escaped, so that no text can end the literal.
string(HEX "${changes}" changes)
string(REGEX REPLACE "(..)" "\\\\x\\1" changes "${changes}")
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
#include <unvex/verbs/build_origin.hpp>

std::string_view unvex::verbs::build_commit() { return "@commit@"; }
std::string_view unvex::verbs::build_changes() { using namespace std::literals; return "@changes@"sv; }
]])
