#pragma once

// Greedy growth: adds a one to good boards in every allowed way, keeps the best, and does so again.

#include <span>

#include <unvex/core/budget.hpp>
#include <unvex/core/progress.hpp>
#include <unvex/stones/rules.hpp>

namespace unvex::stones {

struct ExtendOptions {
    // The placements that go on to the next round.
    std::size_t keep = 10;
    // A new one lies 3 to 5 cells from the nearest other.
    bool distance_rule = false;
    // Keeps each board but for its last numbers, and tries the new one only where play can go on round it.
    bool bridge = false;
};

// Sets `grown` to the best boards with one more one, from the highest score down and each of another placement. It
// holds the best so far if the budget stops it.
void extend_by_one(std::span<const Board> boards, const ExtendOptions& options, const Budget& budget,
                   const Progress& progress, std::vector<Board>& grown);

}  // namespace unvex::stones
