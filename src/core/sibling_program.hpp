#pragma once

#include <span>
#include <string_view>

namespace unvex {

// Replaces this process with the program of that name in the same folder. Throws std::system_error if it cannot.
[[noreturn]] void become_sibling_program(std::string_view name, std::span<char* const> arguments);

}  // namespace unvex
