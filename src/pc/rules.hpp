#pragma once

// Four-line perfect clears: the pieces, the 7-bag, the field, and how a piece may move in it.

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>

namespace unvex::pc {

enum class Piece : std::uint8_t { I, J, L, O, S, T, Z };

inline constexpr std::size_t piece_count = 7;
inline constexpr std::size_t cells_per_piece = 4;
inline constexpr std::array all_pieces{Piece::I, Piece::J, Piece::L, Piece::O, Piece::S, Piece::T, Piece::Z};

[[nodiscard]] constexpr unsigned id(Piece piece) {
    return static_cast<unsigned>(piece);
}

template <typename Value>
using PerPiece = std::array<Value, piece_count>;

// A set of pieces, iterated in piece order.
class PieceSet {
public:
    static constexpr std::size_t possible_sets = 1U << piece_count;

    struct Iterator {
        unsigned rest;
        constexpr Piece operator*() const { return static_cast<Piece>(std::countr_zero(rest)); }
        constexpr void operator++() { rest &= rest - 1; }
        constexpr bool operator==(const Iterator&) const = default;
    };

    constexpr PieceSet() = default;
    constexpr explicit PieceSet(unsigned bits) : bits_{static_cast<std::uint8_t>(bits)} {}
    constexpr explicit PieceSet(Piece piece) : PieceSet{1U << id(piece)} {}
    [[nodiscard]] static constexpr PieceSet all() { return PieceSet{possible_sets - 1}; }

    // Bit id(piece) is set for each member.
    [[nodiscard]] constexpr unsigned bits() const { return bits_; }
    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
    // A table of sixteen digits, since a portable build has no instruction that counts bits.
    [[nodiscard]] constexpr unsigned size() const {
        constexpr std::uint64_t counts = 0x4332322132212110;
        return (counts >> 4 * (bits_ & 15U) & 15U) + (counts >> 4 * (bits_ >> 4) & 15U);
    }
    [[nodiscard]] constexpr bool contains(Piece piece) const { return (bits() >> id(piece) & 1U) != 0; }
    [[nodiscard]] constexpr PieceSet with(Piece piece) const { return PieceSet{bits() | 1U << id(piece)}; }
    [[nodiscard]] constexpr PieceSet without(Piece piece) const { return PieceSet{bits() & ~(1U << id(piece))}; }

    // How many members come before `piece`.
    [[nodiscard]] constexpr unsigned rank(Piece piece) const {
        return PieceSet{bits() & ((1U << id(piece)) - 1)}.size();
    }

    [[nodiscard]] constexpr Iterator begin() const { return {bits_}; }
    [[nodiscard]] static constexpr Iterator end() { return {0}; }
    constexpr bool operator==(const PieceSet&) const = default;

private:
    std::uint8_t bits_ = 0;
};

// The pieces still to come from the current 7-bag. Never empty: drawing the last one opens a new bag.
class Bag : public PieceSet {
public:
    constexpr Bag() : PieceSet{all()} {}
    constexpr explicit Bag(PieceSet remaining) : PieceSet{remaining.empty() ? all() : remaining} {}

    [[nodiscard]] constexpr Bag after_drawing(Piece piece) const {
        assert(contains(piece));
        return Bag{without(piece)};
    }

    // How many pieces the bag holds after `draws` draws, whichever they are.
    [[nodiscard]] constexpr unsigned size_after(unsigned draws) const {
        constexpr unsigned full = piece_count;
        return full - (full - size() + draws) % full;
    }

    // How many ways the next `draws` draws can go.
    [[nodiscard]] constexpr std::uint32_t sequences(unsigned draws) const {
        std::uint32_t count = 1;
        for (unsigned draw = 0; draw < draws; ++draw) count *= size_after(draw);
        return count;
    }
};

// Columns run left to right and rows bottom to top.
struct Point {
    int x;
    int y;

    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    constexpr auto operator<=>(const Point&) const = default;
};

using Shape = std::array<Point, cells_per_piece>;

// Ten columns and four rows. A cleared line stays, as a full row at the bottom.
class Field {
public:
    static constexpr int width = 10;
    static constexpr int height = 4;
    static constexpr unsigned pieces_to_fill = std::size_t{width} * height / cells_per_piece;
    static constexpr std::uint64_t bottom_row = (1U << width) - 1;

    constexpr Field() = default;

    // Hydra's hash: the field read as a binary number, from the top left to the bottom right.
    constexpr explicit Field(std::uint64_t hash) : hash_{hash} {}

    [[nodiscard]] static constexpr Field with_full_rows(int rows) {
        return Field{(std::uint64_t{1} << width * rows) - 1};
    }
    [[nodiscard]] static constexpr Field two_line_clear() { return with_full_rows(2); }
    [[nodiscard]] static constexpr Field four_line_clear() { return with_full_rows(height); }

    // The bit of a cell in the hash.
    [[nodiscard]] static constexpr std::uint64_t bit(Point cell) {
        return std::uint64_t{1} << (width * cell.y + width - 1 - cell.x);
    }

    [[nodiscard]] constexpr std::uint64_t hash() const { return hash_; }
    [[nodiscard]] constexpr bool is_filled(Point cell) const { return (hash_ & bit(cell)) != 0; }

    // The number of pieces that have been placed.
    [[nodiscard]] constexpr unsigned placed() const {
        return static_cast<unsigned>(std::popcount(hash_)) / unsigned{cells_per_piece};
    }

    // The field once `cells` are filled and the full rows have moved to the bottom.
    [[nodiscard]] constexpr Field after_filling(std::uint64_t cells) const {
        std::uint64_t result = hash_ | cells;
        for (int row = 1; row < height; ++row) {
            const std::uint64_t below = with_full_rows(row).hash_;
            const std::uint64_t up_to = with_full_rows(row + 1).hash_;
            const std::uint64_t cleared = (result & ~up_to) | (result & below) << width | bottom_row;
            result = ((result | below) & up_to) == up_to ? cleared : result;
        }
        return Field{result};
    }

    constexpr auto operator<=>(const Field&) const = default;

private:
    std::uint64_t hash_ = 0;
};

// A piece is placed, and leaves this field.
struct Move {
    Piece piece;
    Field field;

    constexpr bool operator==(const Move&) const = default;
};

// A piece enters above the field and moves left, right, down or by a turn, any number of times. It may be placed where
// it cannot move down, if all its cells are in the field. Orientations count clockwise quarter turns from the spawn.
inline constexpr unsigned orientation_count = 4;

// The cells of a piece within its box.
[[nodiscard]] Shape shape_of(Piece piece, unsigned orientation);

// The cell of the box that fumens and kick files place a piece by. It turns with the piece.
[[nodiscard]] Point centre_of(Piece piece, unsigned orientation);

}  // namespace unvex::pc
