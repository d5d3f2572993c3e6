#include <unvex/stones/rules.hpp>

#include <algorithm>

namespace unvex::stones {
namespace {

template <typename Change>
Board with_each_cell(Board board, const Change& change) {
    std::ranges::transform(board.ones, board.ones.begin(), change);
    std::ranges::transform(board.path, board.path.begin(), change);
    return board;
}

}  // namespace

Cell turned(Cell cell, unsigned symmetry) {
    if ((symmetry & 1) != 0) cell.row = -cell.row;
    if ((symmetry & 2) != 0) cell.col = -cell.col;
    return (symmetry & 4) != 0 ? Cell{cell.col, cell.row} : cell;
}

std::array<Cell, 2> bounds_of(const Board& board) {
    Cell least = board.ones.empty() ? board.path.front() : board.ones.front();
    Cell greatest = least;
    for (const std::vector<Cell>* cells : {&board.ones, &board.path}) {
        for (const Cell cell : *cells) {
            least = {std::min(least.row, cell.row), std::min(least.col, cell.col)};
            greatest = {std::max(greatest.row, cell.row), std::max(greatest.col, cell.col)};
        }
    }
    return {least, greatest};
}

Board canonical(const Board& board) {
    Board first;
    for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry) {
        Board image = with_each_cell(board, [&](Cell cell) { return turned(cell, symmetry); });
        const Cell corner = bounds_of(image)[0];
        image = with_each_cell(std::move(image), [&](Cell cell) { return cell - corner; });
        std::ranges::sort(image.ones);
        if (symmetry == 0 || image < first) first = std::move(image);
    }
    return first;
}

Board cut_back(const Board& board, unsigned score) {
    Board cut = board;
    cut.path.resize(std::min(score, board.score()) - 1);
    std::erase_if(cut.ones, [&](Cell one) {
        return std::ranges::none_of(cut.path, [&](Cell cell) { return distance(one, cell) == 1; });
    });
    return cut;
}

Board with_spare_ones(Board board, unsigned ones) {
    if (board.ones.empty()) board.ones.emplace_back();
    const auto [least, greatest] = bounds_of(board);
    for (std::int64_t col = least.col; board.ones.size() < ones; col += 3) {
        board.ones.push_back({greatest.row + 3, col});
    }
    return board;
}

}  // namespace unvex::stones
