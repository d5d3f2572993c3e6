#pragma once

// Random Slitherlink boards, for the tests and the benchmarks.

#include <string_view>

#include <unvex/slither/formats/cells.hpp>
#include <unvex/slither/setting/generate.hpp>

namespace unvex::testing {

inline slither::Puzzle puzzle_of(unsigned rows, unsigned cols, std::string_view cells) {
    slither::Puzzle puzzle{{rows, cols}, {}};
    for (const char& letter : cells) puzzle.clues.push_back(slither::read_clue({&letter, 1}, 0));
    return puzzle;
}

// A share of the clues of a random loop, so it has a solution.
inline slither::Puzzle clued_from_loop(slither::Size size, double share, Random& random) {
    slither::Puzzle puzzle = slither::fully_clued(slither::random_loop(size, random), size);
    for (slither::Clue& clue : puzzle.clues) {
        if (fraction(random) > share) clue = slither::no_clue;
    }
    return puzzle;
}

// A share of the cells get a clue drawn from `digits`.
inline slither::Puzzle clued_at_random(slither::Size size, double share, std::string_view digits, Random& random) {
    slither::Puzzle puzzle = slither::Puzzle::blank(size);
    for (slither::Clue& clue : puzzle.clues) {
        if (fraction(random) <= share) clue = static_cast<slither::Clue>(digits[random() % digits.size()] - '0');
    }
    return puzzle;
}

// Boards with no solution, one, a few and very many.
inline slither::Puzzle mixed_board(slither::Size size, Random& random) {
    if (random() % 4 == 0) return clued_at_random(size, fraction(random) / 2, "0111122222333334", random);
    slither::Puzzle puzzle = clued_from_loop(size, fraction(random), random);
    if (random() % 4 == 0) puzzle.clues[random() % size.cells()] = static_cast<slither::Clue>(between(0, 3, random));
    return puzzle;
}

}  // namespace unvex::testing
