#pragma once

// Where the program came from. The build writes the definitions: see cmake/build_origin.cmake.

#include <string_view>

namespace unvex::verbs {

// Empty outside a git checkout.
[[nodiscard]] std::string_view build_commit();

// A patch of the uncommitted changes to the program's sources, in a development build.
[[nodiscard]] std::string_view build_changes();

}  // namespace unvex::verbs
