#include <unvex/stones/field.hpp>

#include <set>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>

namespace unvex::stones {

Board Field::board() const {
    Board board;
    for (const Move move : moves_) {
        for_each_one(move, [&](Spot one) { board.ones.push_back(cell_of(one)); });
        board.path.push_back(cell_of(move.spot));
    }
    return board;
}

std::vector<Field::Move> moves_of(const Board& board) {
    std::set<Cell> untouched(board.ones.begin(), board.ones.end());
    std::vector<Field::Move> moves;
    for (const Cell cell : board.path) {
        if (distance(cell, board.path[0]) > Field::reach) {
            throw InputError{fmt::format("a board to start from must lie within {} cells of its 2", Field::reach)};
        }
        unsigned ones = 0;
        for (unsigned direction = 0; direction < directions.size(); ++direction) {
            ones |= static_cast<unsigned>(untouched.erase(cell + directions[direction])) << direction;
        }
        moves.push_back(Field::move_of(Field::spot_of(cell - board.path[0]), ones));
    }
    return moves;
}

}  // namespace unvex::stones
