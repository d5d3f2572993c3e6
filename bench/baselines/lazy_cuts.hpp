#pragma once

#include <unvex/slither/rules.hpp>

namespace unvex::baselines {

// The smaller of `cap` and the number of solutions, by CaDiCaL with edge and inside variables. Each stray loop of an
// assignment is forbidden and cut off. It shares only the rules with the solvers, so it is also the tests' oracle.
[[nodiscard]] unsigned count_with_lazy_cuts(const slither::Puzzle& puzzle, unsigned cap);

}  // namespace unvex::baselines
