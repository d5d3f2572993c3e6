#pragma once

// New loops from old, by moving single cells to the other side.

#include <cstddef>
#include <vector>

#include <unvex/slither/rules.hpp>

namespace unvex::slither {

// Whether flipping a cell leaves one simple loop. It does when the loop passes the cell once, along one to three of its
// sides, since the new stretch then touches no other part.
[[nodiscard]] bool can_flip(const Loop& loop, Size size, unsigned cell);

// The cells that share no edge with a clue or a mark, so that flipping one keeps a solution right.
[[nodiscard]] std::vector<unsigned> free_cells(const Puzzle& puzzle, const Marks& marks = {});

// A number k such that the puzzle has at least 2^k solutions, found from one of them.
[[nodiscard]] std::size_t independent_flips(const Puzzle& puzzle, Loop solution);

}  // namespace unvex::slither
