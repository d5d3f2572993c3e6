#pragma once

#include <unvex/core/budget.hpp>
#include <unvex/core/random.hpp>
#include <unvex/slither/deduce/deducer.hpp>
#include <unvex/slither/setting/symmetry.hpp>

namespace unvex::slither {

// A loop that winds through the whole board.
[[nodiscard]] Loop random_loop(Size size, Random& random);

// The puzzle with every clue of a loop.
[[nodiscard]] Puzzle fully_clued(const Loop& loop, Size size);

struct Generated {
    Puzzle puzzle;
    Loop solution;
};

// A puzzle with one solution, which rates exactly this difficulty, and has no clue that it could spare at that level.
// Throws InputError if the board turns out too small for that.
[[nodiscard]] Generated generate(Size size, Difficulty difficulty, Symmetry symmetry, Random& random,
                                 const Budget& budget);

}  // namespace unvex::slither
