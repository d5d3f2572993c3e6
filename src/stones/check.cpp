#include <unvex/stones/check.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>

namespace unvex::stones {
namespace {

// The stones are in the order of their cells, so each row of neighbours is one short run.
unsigned smaller_neighbours(std::span<const Stone> stones, const Stone& middle) {
    unsigned sum = 0;
    for (const std::int64_t down : {-1, 0, 1}) {
        auto stone = std::ranges::lower_bound(stones, middle.cell + Cell{down, -1}, {}, &Stone::cell);
        for (; stone != stones.end() && stone->cell <= middle.cell + Cell{down, 1}; ++stone) {
            sum += stone->number < middle.number ? stone->number : 0;
        }
    }
    return sum;
}

std::string place_of(const Stone& stone) {
    return fmt::format("row {}, column {}", stone.cell.row + 1, stone.cell.col + 1);
}

}  // namespace

std::optional<Fault> first_fault(std::vector<Stone> stones) {
    std::ranges::sort(stones, {}, &Stone::cell);
    std::vector<Stone> in_order = stones;
    std::ranges::stable_sort(in_order, {}, &Stone::number);
    if (in_order.empty() || in_order[0].number != 1) return Fault{1, "there is no 1"};
    for (std::size_t index = 1; index < in_order.size(); ++index) {
        const Stone& stone = in_order[index];
        const unsigned before = in_order[index - 1].number;
        if (stone.number == 1) continue;
        if (stone.number > before + 1) {
            return Fault{before + 1, fmt::format("{} is missing, though {} is there", before + 1, stone.number)};
        }
        if (index + 1 < in_order.size() && in_order[index + 1].number == stone.number) {
            return Fault{stone.number, fmt::format("{} is at {} and again at {}", stone.number, place_of(stone),
                                                   place_of(in_order[index + 1]))};
        }
        if (const unsigned sum = smaller_neighbours(stones, stone); sum != stone.number) {
            return Fault{stone.number, fmt::format("{} at {} has smaller neighbours that add up to {}", stone.number,
                                                   place_of(stone), sum)};
        }
    }
    return std::nullopt;
}

std::vector<Stone> stones_of(const Board& board) {
    std::vector<Stone> stones;
    stones.reserve(board.ones.size() + board.path.size());
    for (const Cell one : board.ones) stones.push_back({one, 1});
    for (unsigned index = 0; index < board.path.size(); ++index) stones.push_back({board.path[index], index + 2});
    return stones;
}

Board board_of(std::span<const Stone> stones) {
    Board board;
    for (const auto& [cell, number] : stones) {
        if (number > board.score()) board.path.resize(number - 1);
        (number == 1 ? board.ones.emplace_back() : board.path[number - 2]) = cell;
    }
    return board;
}

void check_board(const Board& board) {
    std::vector<Stone> stones = stones_of(board);
    std::ranges::sort(stones, {}, &Stone::cell);
    if (std::ranges::adjacent_find(stones, {}, &Stone::cell) != stones.end()) {
        throw InternalError{"a board has two stones on one cell"};
    }
    if (const auto fault = first_fault(std::move(stones))) {
        throw InternalError{"on a board, " + fault->cause};
    }
}

}  // namespace unvex::stones
