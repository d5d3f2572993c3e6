#pragma once

// A second opinion on boards, from the rules alone.

#include <optional>
#include <span>
#include <string>

#include <unvex/stones/rules.hpp>

namespace unvex::stones {

// A stone as someone wrote it down, right or wrong.
struct Stone {
    Cell cell;
    unsigned number;
};

struct Fault {
    // The least number that is missing, repeated or not the sum of its smaller neighbours.
    unsigned number;
    std::string cause;
};

// The stones must be on different cells. Their rows and columns are named as counted from 1.
[[nodiscard]] std::optional<Fault> first_fault(std::vector<Stone> stones);

[[nodiscard]] std::vector<Stone> stones_of(const Board& board);

// The stones must have no fault.
[[nodiscard]] Board board_of(std::span<const Stone> stones);

// Throws CheckFailure unless the board is right.
void check_board(const Board& board);

}  // namespace unvex::stones
