#pragma once

#include <vector>

#include <unvex/slither/rules.hpp>

namespace unvex::testing {

// Every solution, sorted, by trying each loop of the board. For boards of up to 25 cells.
[[nodiscard]] std::vector<slither::Loop> solutions_by_brute_force(const slither::Puzzle& puzzle);

}  // namespace unvex::testing
