#pragma once

// Finds where a piece can be placed, with all positions of one orientation in one mask.
//
// A position is the bottom right corner of the piece's bounding box, numbered like a cell of the field's hash. For four
// lines and the named kicks, the six rows of a 64-bit `Word` are enough: from row 6 up the first kick always fits and
// ends above the field, where every position is reachable anyway. Six lines and any kicks take a 128-bit one. `Masks`
// is a word for one field, or a vector of them for several fields at once.

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <unvex/core/simd.hpp>
#include <unvex/pc/kicks.hpp>

namespace unvex::pc {

template <typename Word>
class PlacementsIn {
public:
    template <typename Masks>
    using PerOrientation = std::array<Masks, orientation_count>;

    PlacementsIn(Piece piece, const Kicks& kicks, int lines = Field::height);

    // The positions where the piece can be placed. Of two orientations that look alike, the first gets both's.
    template <typename Masks>
    [[nodiscard]] PerOrientation<Masks> positions(const Masks& fields) const {
        PerOrientation<Masks> fits;
        PerOrientation<Masks> reached;
        for (unsigned facing = 0; facing < orientation_count; ++facing) {
            const Orientation& orientation = orientations_[facing];
            Masks blocked{};
            for (const unsigned cell : orientation.cell_bits) blocked |= fields >> cell;
            fits[facing] = ~blocked & orientation.between_walls;
            reached[facing] = slide(fits[facing] & above_field_, fits[facing]);
        }
        while (turn_and_slide(reached, fits)) {}

        PerOrientation<Masks> resting{};
        for (unsigned facing = 0; facing < orientation_count; ++facing) {
            const Orientation& orientation = orientations_[facing];
            resting[orientation.looks_like] |= reached[facing] & ~(fits[facing] << Field::width) & orientation.in_field;
        }
        return resting;
    }

    // Those of the positions that need no move but down.
    [[nodiscard]] PerOrientation<Word> hard_drops(Word field) const {
        for (int row = 1; row < lines_; ++row) field |= field >> Field::width;
        PerOrientation<Word> resting{};
        for (unsigned facing = 0; facing < orientation_count; ++facing) {
            const Orientation& orientation = orientations_[facing];
            Word fits = orientation.between_walls;
            for (const unsigned cell : orientation.cell_bits) fits &= ~(field >> cell);
            resting[orientation.looks_like] |= fits & ~(fits << Field::width) & orientation.in_field;
        }
        return resting;
    }

    // At position 0.
    [[nodiscard]] std::uint64_t cells_of(unsigned facing) const { return orientations_[facing].cells; }
    [[nodiscard]] bool looks_new(unsigned facing) const { return orientations_[facing].looks_like == facing; }

    // Calls visit(target) for each of the positions. A target may come up twice.
    template <typename Visit>
    void for_each_target(Field field, unsigned facing, std::uint64_t positions, const Visit& visit) const {
        for (; positions != 0; positions &= positions - 1) {
            visit(field.after_filling(orientations_[facing].cells << std::countr_zero(positions)));
        }
    }

    // The fields that placing the piece can leave, ascending.
    [[nodiscard]] std::vector<Field> targets(Field field) const;

private:
    static constexpr int mask_rows = 8 * sizeof(Word) / Field::width;
    static constexpr Word all_positions = (Word{1} << mask_rows * Field::width) - 1;
    static constexpr Word right_column = all_positions / Field::bottom_row;

    // The positions that are `first` to `last` columns from the right wall.
    [[nodiscard]] static Word columns(int first, int last);

    // A shift of all positions. One of the two amounts is zero.
    struct Shift {
        unsigned left;
        unsigned right;
        // The positions that it moves without wrapping around a wall.
        Word sources;
    };

    struct Turn {
        unsigned from;
        unsigned to;
        std::vector<Shift> kicks;
    };

    struct Orientation {
        std::array<unsigned, cells_per_piece> cell_bits;
        std::uint64_t cells;
        Word between_walls;
        Word in_field;
        unsigned looks_like;
    };

    // One round of steps down, left and right.
    template <typename Masks>
    [[nodiscard]] static Masks slide(Masks reached, const Masks& fits) {
        const Masks fits_from_right = fits & ~right_column;
        const Masks fits_from_left = fits & ~(right_column << (Field::width - 1));
        for (int step = 0; step < Field::height; ++step) {
            reached |= reached >> Field::width & fits;
            reached |= (reached << 1 & fits_from_right) | (reached >> 1 & fits_from_left);
        }
        return reached;
    }

    // One round of every move. False once each field gained nothing or has no place to rest left unreached.
    template <typename Masks>
    bool turn_and_slide(PerOrientation<Masks>& reached, const PerOrientation<Masks>& fits) const {
        const PerOrientation<Masks> before = reached;
        for (const Turn& turn : turns_) {
            Masks unturned = reached[turn.from];
            Masks turned{};
            for (const Shift& kick : turn.kicks) {
                const Masks succeeds = fits[turn.to] << kick.right >> kick.left & kick.sources;
                turned |= (unturned & succeeds) << kick.left >> kick.right;
                unturned &= ~succeeds;
            }
            reached[turn.to] |= turned;
        }
        Masks gained{};
        Masks missing{};
        for (unsigned facing = 0; facing < orientation_count; ++facing) {
            reached[facing] = slide(reached[facing], fits[facing]);
            gained |= reached[facing] ^ before[facing];
            missing |=
                fits[facing] & ~reached[facing] & ~(fits[facing] << Field::width) & orientations_[facing].in_field;
        }
        // Adding all positions carries into the bit above them in just those lanes that are not zero.
        return any_bit((gained + all_positions) & (missing + all_positions) & ~all_positions);
    }

    int lines_;
    Word above_field_;
    PerOrientation<Orientation> orientations_{};
    std::vector<Turn> turns_;
};

__extension__ using TallWord = unsigned __int128;
using Placements = PlacementsIn<std::uint64_t>;
using TallPlacements = PlacementsIn<TallWord>;

template <typename Word = std::uint64_t>
[[nodiscard]] PerPiece<PlacementsIn<Word>> placements_of_every_piece(const Kicks& kicks, int lines = Field::height) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return PerPiece<PlacementsIn<Word>>{PlacementsIn<Word>{all_pieces[Index], kicks, lines}...};
    }(std::make_index_sequence<piece_count>{});
}

}  // namespace unvex::pc
