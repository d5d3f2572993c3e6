#include "reference.hpp"

#include <algorithm>
#include <map>

namespace unvex::testing {
namespace {

using stones::Board;
using stones::Cell;

// The sum on each empty cell beside a stone.
std::map<Cell, unsigned> sums_of(const Board& board) {
    std::map<Cell, unsigned> sums;
    for (const Cell step : stones::directions) {
        for (const Cell one : board.ones) sums[one + step] += 1;
        for (unsigned index = 0; index < board.path.size(); ++index) sums[board.path[index] + step] += index + 2;
    }
    for (const Cell one : board.ones) sums.erase(one);
    for (const Cell cell : board.path) sums.erase(cell);
    return sums;
}

void visit(Board board, unsigned spare_ones, PlayedOut& result) {
    const unsigned number = board.score() + 1;
    if (result.visits.size() < number) result.best.clear();
    result.visits.resize(std::max<std::size_t>(result.visits.size(), number));
    ++result.visits[board.score()];
    std::ranges::sort(board.ones);
    if (result.visits.size() == number) result.best.insert(board);

    for (const auto& [cell, sum] : sums_of(board)) {
        Board next = board;
        next.path.push_back(cell);
        if (sum == number) visit(next, spare_ones, result);
        if (sum + 1 != number || spare_ones == 0) continue;
        for (const Cell step : stones::directions) {
            const Cell one = cell + step;
            const bool is_free =
                std::ranges::count(board.ones, one) == 0 &&
                std::ranges::none_of(board.path, [&](Cell other) { return distance(one, other) <= 1; });
            next.ones.push_back(one);
            if (is_free) visit(next, spare_ones - 1, result);
            next.ones.pop_back();
        }
    }
}

}  // namespace

PlayedOut play_out(const Board& position, unsigned spare_ones) {
    PlayedOut result;
    visit(position, spare_ones, result);
    return result;
}

}  // namespace unvex::testing
