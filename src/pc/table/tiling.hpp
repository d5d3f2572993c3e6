#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <unvex/pc/rules.hpp>

namespace unvex::pc {

// Tells whether a field's empty cells can be split into tetrominoes, each of which may skip rows.
//
// Sound as a test for a perfect clear: the pieces of one fill every empty cell exactly once, and each lies in rows that
// are neighbours when it is placed, so in today's field it is a tetromino that skips the rows cleared before it.
//
// A tiling of the left five columns sticks out into the right five in one of a few hundred ways. Each half of a field
// is looked up to get the set of ways that suit it, and the field can be tiled if the two sets meet.
class TilingTest {
public:
    [[nodiscard]] bool passes(Field field) const {
        const Overhangs& made = left_.of(field.hash() >> half_width);
        const Overhangs& completed = right_.of(field.hash());
        return ((made[0] & completed[0]) | (made[1] & completed[1])) != 0;
    }

    // A set of ways to stick out. The cells of a half fix how many stick out, modulo four, so ways that differ in that
    // number never meet and can share a bit.
    using Overhangs = std::array<std::uint64_t, 2>;

private:
    static constexpr int half_width = Field::width / 2;

    enum class Side : bool { left, right };

    struct Half {
        explicit Half(Side side);

        std::vector<std::uint16_t> set_of_cells;
        std::vector<Overhangs> sets;

        // The right half of a hash, with the top two rows folded into the gaps of the bottom two.
        [[nodiscard]] static std::uint64_t index(std::uint64_t hash) {
            const std::uint64_t half = hash & 0x7c1f07c1f;
            return (half | half >> (Field::width + half_width)) & 0xfffff;
        }

        [[nodiscard]] const Overhangs& of(std::uint64_t hash) const { return sets[set_of_cells[index(hash)]]; }
    };

    Half left_{Side::left};
    Half right_{Side::right};
};

}  // namespace unvex::pc
