#pragma once

// Both functions go through the orbits in order, and drop the clues of each that the puzzle can spare. The puzzle must
// have exactly the given solution, and has at every moment, so it is still sound if the budget stops them.

#include <span>

#include <unvex/slither/search/search.hpp>
#include <unvex/slither/setting/symmetry.hpp>

namespace unvex::slither {

// Spares a clue if deductions of this level solve the puzzle without it. Drops none if they cannot with it.
void drop_clues_by_deduction(Puzzle& puzzle, const Loop& solution, std::span<const Orbit> orbits, Difficulty level,
                             const Budget& budget);

// Spares a clue if there is no second solution without it. A clue stays if deciding takes more than `work_limit`.
void drop_clues_by_search(Puzzle& puzzle, const Loop& solution, std::span<const Orbit> orbits, const Budget& budget,
                          std::uint64_t work_limit = Search::no_pause);

}  // namespace unvex::slither
