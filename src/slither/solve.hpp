#pragma once

// The questions about a puzzle's solutions. Each picks its method: deductions first, then the search, the sweep or both
// in turns. Every loop has passed `check`.

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <gmpxx.h>

#include <unvex/core/budget.hpp>
#include <unvex/core/progress.hpp>
#include <unvex/slither/rules.hpp>

namespace unvex::slither {

using LoopSink = std::function<void(const Loop&)>;

// `limit` solutions, or all if there are fewer. With marks, only those that agree with them.
[[nodiscard]] std::vector<Loop> first_solutions(const Puzzle& puzzle, unsigned limit, const Budget& budget,
                                                const Marks& marks = {});

inline constexpr std::uint64_t largest_cap = 1'000'000'000'000'000'000;

// The smaller of `cap` and the number of solutions.
[[nodiscard]] std::uint64_t count_up_to(const Puzzle& puzzle, std::uint64_t cap, const Budget& budget);

// Throws LimitError if the board's frontier does not fit the budget.
[[nodiscard]] mpz_class count_exactly(const Puzzle& puzzle, const Budget& budget,
                                      const Progress& progress = ignore_progress);

// Each solution once, up to `limit` of them.
void list_solutions(const Puzzle& puzzle, std::uint64_t limit, const Budget& budget, const LoopSink& sink);

// Independent draws, in which all solutions are equally likely. Nothing if there is no solution.
void sample_solutions(const Puzzle& puzzle, std::uint64_t draws, std::uint64_t seed, const Budget& budget,
                      const LoopSink& sink);

// The marks that all solutions share. `solution` is any one of them.
[[nodiscard]] Marks shared_marks(const Puzzle& puzzle, const Loop& solution, const Budget& budget,
                                 const Marks& marks = {});

}  // namespace unvex::slither
