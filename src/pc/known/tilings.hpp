#pragma once

// Lists the ways to fill a task's cells with pieces, whether or not they can be played. A piece may skip rows, which
// must then be cleared before it is placed. A prop is a piece that lies wholly in the margin. It is used only where
// another piece has nothing else to stand on.

#include <functional>
#include <span>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/pc/known/task.hpp>
#include <unvex/pc/placements.hpp>

namespace unvex::pc {

struct Tile {
    std::uint64_t cells;
    // Eight bits for each row that it skips: the rows that it has cells in, which must therefore be cleared later. Then
    // the same relation the other way round.
    std::uint64_t earlier_than;
    std::uint64_t later_than;
    // Whole, with its lowest row on the floor, and the cells above those.
    std::uint64_t shape;
    std::uint64_t shadow;
    Piece piece;
    std::uint8_t facing;
    // Its lowest row, its columns from the right wall, and a bit for each row that it skips.
    std::uint8_t row;
    std::uint8_t column;
    std::uint8_t skipped;
};

// Each tiling once, in a fixed order, if some queue has the pieces for it. It stops when visit() returns false.
void for_each_tiling(const Task& task, const PerPiece<TallPlacements>& placements, const Queues& queues,
                     const Budget& budget, const std::function<bool(std::span<const Tile* const>)>& visit);

}  // namespace unvex::pc
