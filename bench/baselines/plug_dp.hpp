#pragma once

#include <unvex/slither/rules.hpp>

namespace unvex::baselines {

// The smaller of 6 and the number of solutions, as problem 145's checker finds it: a sweep over the points, row by row,
// with a hash table of frontiers. The board may be up to 18 cells wide.
[[nodiscard]] unsigned count_with_plug_dp(const slither::Puzzle& puzzle);

}  // namespace unvex::baselines
