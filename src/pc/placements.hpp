#pragma once

// Finds where a piece can be placed, with all positions of one orientation in one 64-bit mask.
//
// A position is the bottom right corner of the piece's bounding box, numbered like a cell of the field's hash. Six rows
// are enough: from row 6 up the first kick always fits and ends above the field, where every position is reachable
// anyway. `Masks` is std::uint64_t for one field, or a vector of them for several fields at once.

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <unvex/core/simd.hpp>
#include <unvex/pc/rules.hpp>

namespace unvex::pc {

class Placements {
public:
    template <typename Masks>
    using PerOrientation = std::array<Masks, orientation_count>;

    explicit Placements(Piece piece);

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
            reached[facing] = slide(fits[facing] & ~Field::four_line_clear().hash(), fits[facing]);
        }
        while (turn_and_slide(reached, fits)) {}

        PerOrientation<Masks> resting{};
        for (unsigned facing = 0; facing < orientation_count; ++facing) {
            const Orientation& orientation = orientations_[facing];
            resting[orientation.looks_like] |= reached[facing] & ~(fits[facing] << Field::width) & orientation.in_field;
        }
        return resting;
    }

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
    // A shift of all positions. One of the two amounts is zero.
    struct Kick {
        unsigned left;
        unsigned right;
        // The positions that it moves without wrapping around a wall.
        std::uint64_t sources;
    };

    struct Turn {
        unsigned from;
        unsigned to;
        std::vector<Kick> kicks;
    };

    struct Orientation {
        std::array<unsigned, cells_per_piece> cell_bits;
        std::uint64_t cells;
        std::uint64_t between_walls;
        std::uint64_t in_field;
        unsigned looks_like;
    };

    // One round of steps down, left and right.
    template <typename Masks>
    [[nodiscard]] static Masks slide(Masks reached, const Masks& fits) {
        constexpr std::uint64_t right_column = 0x4010040100401;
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
            for (const Kick& kick : turn.kicks) {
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
        // Adding the 60-bit mask of all ones carries into bit 60 in just those lanes that are not zero.
        constexpr std::uint64_t all_positions = (std::uint64_t{1} << 60) - 1;
        return any_bit((gained + all_positions) & (missing + all_positions) & ~all_positions);
    }

    PerOrientation<Orientation> orientations_{};
    std::vector<Turn> turns_;
};

[[nodiscard]] PerPiece<Placements> placements_of_every_piece();

}  // namespace unvex::pc
