#pragma once

// Finds boards for problem 145 from nothing, by annealing on ones - weight * ln(solutions).

#include <cstdint>
#include <optional>

#include <unvex/core/budget.hpp>
#include <unvex/core/progress.hpp>
#include <unvex/slither/p145/problem.hpp>

namespace unvex::slither::p145 {

struct DesignOptions {
    Mode mode = Mode::with_zeros;
    std::uint64_t seed = 0;
    // For each thread, which goes on past them until it has a board. Without it, only the budget ends the search.
    std::optional<std::uint64_t> moves;
};

// The board with one solution and the most ones that it finds. Throws LimitError or Interrupted only if it has none.
[[nodiscard]] Puzzle design(const DesignOptions& options, const Budget& budget,
                            const Progress& progress = ignore_progress);

}  // namespace unvex::slither::p145
