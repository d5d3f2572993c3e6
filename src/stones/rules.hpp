#pragma once

// Stepping stones (OEIS A337663). Ones go on an infinite grid first. Then 2, 3, 4, ... each go on an empty cell whose
// eight neighbours add up to exactly that number. The score is the last number placed.

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <vector>

namespace unvex::stones {

inline constexpr unsigned most_ones = 64;
// Far above any bound on a(64), and small enough that sums fit 15 bits.
inline constexpr unsigned highest_number = 6000;
// Of a one. Differences and neighbours then fit 64 bits with room to spare.
inline constexpr std::int64_t farthest_coordinate = 1'000'000'000'000'000;

struct Cell {
    std::int64_t row = 0;
    std::int64_t col = 0;

    friend constexpr Cell operator+(Cell one, Cell other) { return {one.row + other.row, one.col + other.col}; }
    friend constexpr Cell operator-(Cell one, Cell other) { return {one.row - other.row, one.col - other.col}; }
    friend auto operator<=>(const Cell&, const Cell&) = default;
};

inline constexpr std::array<Cell, 8> directions{{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}};

// In king's moves.
[[nodiscard]] constexpr std::int64_t distance(Cell one, Cell other) {
    return std::max({one.row - other.row, other.row - one.row, one.col - other.col, other.col - one.col});
}

// The rotations and reflections about the origin. Number 0 changes nothing.
inline constexpr unsigned symmetries = 8;
[[nodiscard]] Cell turned(Cell cell, unsigned symmetry);

struct Board {
    std::vector<Cell> ones;
    // The cells of 2, 3, ...
    std::vector<Cell> path;

    [[nodiscard]] unsigned score() const { return static_cast<unsigned>(path.size()) + 1; }

    friend auto operator<=>(const Board&, const Board&) = default;
};

// The least and the greatest row and column of a board that has a stone.
[[nodiscard]] std::array<Cell, 2> bounds_of(const Board& board);

// The same board for all its shifts, rotations, reflections and orders of ones. Its least row and column are 0.
[[nodiscard]] Board canonical(const Board& board);

// The numbers up to `score`, with only the ones that they touch.
[[nodiscard]] Board cut_back(const Board& board, unsigned score);

// With more ones, up to `ones` in all, where they touch nothing.
[[nodiscard]] Board with_spare_ones(Board board, unsigned ones);

}  // namespace unvex::stones
