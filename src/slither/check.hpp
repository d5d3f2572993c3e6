#pragma once

// A second opinion on solutions, finished or not, from the rules alone.

#include <cstdint>
#include <vector>

#include <unvex/slither/rules.hpp>

namespace unvex::slither {

struct Fault {
    enum class Kind : std::uint8_t { too_many_lines, too_few_lines, branch, dead_end, separate_loop };

    Kind kind;
    // The cell of the first two kinds. The others are at the top left corner of this cell, which may be off the board.
    unsigned row;
    unsigned col;
    // The lines that the cell has, or could still get.
    unsigned lines;
};

struct Review {
    // Whether there are lines and none has a loose end. Edges without a mark then count as crosses.
    bool finished = false;
    std::vector<Fault> faults;
};

[[nodiscard]] Review review(const Puzzle& puzzle, const Marks& marks);

// Throws CheckFailure unless the loop is a solution.
void check_solution(const Puzzle& puzzle, const Loop& loop);

}  // namespace unvex::slither
