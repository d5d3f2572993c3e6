#pragma once

#include <string_view>
#include <vector>

#include <unvex/cli/shell.hpp>

namespace unvex::cli {

// Parses the words after the program's name, and runs the verb that they name or prints the help that they ask for.
void run_arguments(std::vector<std::string_view> words, Shell& shell);

}  // namespace unvex::cli
