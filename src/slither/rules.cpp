#include <unvex/slither/rules.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>

namespace unvex::slither {

Size valid_size(unsigned long long rows, unsigned long long cols) {
    if (rows == 0 || cols == 0) throw InputError{"a board needs at least one row and one column"};
    if (rows > longest_side || cols > longest_side || rows * cols > most_cells) {
        throw InputError{fmt::format("a board of {}x{} is past the limits of {} cells a side and {} in all", rows, cols,
                                     longest_side, most_cells)};
    }
    return {static_cast<unsigned>(rows), static_cast<unsigned>(cols)};
}

unsigned Puzzle::clue_count() const {
    return size.cells() - static_cast<unsigned>(std::ranges::count(clues, no_clue));
}

Marks outline_of(const Loop& loop, Size size) {
    // Row and column -1 wrap around to large numbers.
    const auto inside = [&](unsigned row, unsigned col) {
        return row < size.rows && col < size.cols && loop[size.cell(row, col)] != 0;
    };
    const auto between = [](bool one, bool other) { return one == other ? Mark::cross : Mark::line; };
    Marks marks(size.edges());
    for (unsigned row = 0; row <= size.rows; ++row) {
        for (unsigned col = 0; col <= size.cols; ++col) {
            if (col < size.cols) marks[size.top_of(row, col)] = between(inside(row - 1, col), inside(row, col));
            if (row < size.rows) marks[size.left_of(row, col)] = between(inside(row, col - 1), inside(row, col));
        }
    }
    return marks;
}

Loop enclosed_by(const Marks& marks, Size size) {
    Loop loop(size.cells());
    for (unsigned cell = 0; cell < size.cells(); ++cell) {
        const bool above = cell >= size.cols && loop[cell - size.cols] != 0;
        loop[cell] = above != (marks[cell] == Mark::line) ? 1 : 0;  // a cell and its top have the same number
    }
    return loop;
}

Clue clue_under(const Loop& loop, Size size, unsigned cell) {
    const unsigned col = cell % size.cols;
    const int inside_neighbours = (cell >= size.cols ? loop[cell - size.cols] : 0) +
                                  (cell + size.cols < size.cells() ? loop[cell + size.cols] : 0) +
                                  (col > 0 ? loop[cell - 1] : 0) + (col + 1 < size.cols ? loop[cell + 1] : 0);
    return static_cast<Clue>(loop[cell] != 0 ? 4 - inside_neighbours : inside_neighbours);
}

}  // namespace unvex::slither
