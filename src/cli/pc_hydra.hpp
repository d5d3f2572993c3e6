#pragma once

#include <span>
#include <string_view>

#include <unvex/cli/shell.hpp>

namespace unvex::cli {

// `unvex pc hydra`. Its arguments follow Hydra's rules, not ours, so they never reach the common parser.
void run_pc_hydra(std::span<const std::string_view> arguments, Shell& shell);

}  // namespace unvex::cli
