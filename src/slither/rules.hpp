#pragma once

// Slitherlink. A solution is one simple closed loop along the edges of a grid, with as many edges around each clue as
// the clue says. The empty loop is no solution, and two parts of a loop may not touch.

#include <array>
#include <cstdint>
#include <vector>

namespace unvex::slither {

inline constexpr unsigned longest_side = 1000;
inline constexpr unsigned most_cells = 100'000;

// Cells are numbered row by row from 0. So are the horizontal edges, and after them the vertical ones.
struct Size {
    unsigned rows = 0;
    unsigned cols = 0;

    [[nodiscard]] constexpr unsigned cells() const { return rows * cols; }
    [[nodiscard]] constexpr unsigned horizontal_edges() const { return (rows + 1) * cols; }
    [[nodiscard]] constexpr unsigned edges() const { return horizontal_edges() + rows * (cols + 1); }

    [[nodiscard]] constexpr unsigned cell(unsigned row, unsigned col) const { return row * cols + col; }

    // `row` may be `rows`, for the bottom of the board.
    [[nodiscard]] constexpr unsigned top_of(unsigned row, unsigned col) const { return row * cols + col; }

    // `col` may be `cols`, for the right of the board.
    [[nodiscard]] constexpr unsigned left_of(unsigned row, unsigned col) const {
        return horizontal_edges() + row * (cols + 1) + col;
    }

    // Clockwise from the top.
    [[nodiscard]] constexpr std::array<unsigned, 4> sides_of(unsigned cell) const {
        const unsigned row = cell / cols;
        const unsigned col = cell % cols;
        return {top_of(row, col), left_of(row, col + 1), top_of(row + 1, col), left_of(row, col)};
    }

    friend bool operator==(const Size&, const Size&) = default;
};

// Throws InputError unless a board of this size is within the limits.
[[nodiscard]] Size valid_size(unsigned long long rows, unsigned long long cols);

// 0 to 4, or `no_clue`.
using Clue = std::uint8_t;
inline constexpr Clue no_clue = 5;

struct Puzzle {
    Size size;
    // One a cell.
    std::vector<Clue> clues;

    [[nodiscard]] static Puzzle blank(Size size) { return {size, std::vector(size.cells(), no_clue)}; }
    [[nodiscard]] unsigned clue_count() const;

    friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

// What is known of an edge: a line is on the loop, and a cross is not.
enum class Mark : std::uint8_t { unknown, line, cross };

// One an edge.
using Marks = std::vector<Mark>;

// A loop, as one flag a cell: 1 inside the loop and 0 outside.
using Loop = std::vector<std::uint8_t>;

// Lines between cells on different sides, and crosses elsewhere. All beyond the board is outside.
[[nodiscard]] Marks outline_of(const Loop& loop, Size size);

// The cells within the lines, which must be closed.
[[nodiscard]] Loop enclosed_by(const Marks& marks, Size size);

// The clue that a cell would have under this loop.
[[nodiscard]] Clue clue_under(const Loop& loop, Size size, unsigned cell);

}  // namespace unvex::slither
