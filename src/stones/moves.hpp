#pragma once

// Every move from a position, once up to symmetry. docs/stones-proof.md argues that none is missing.

#include <bit>

#include <unvex/stones/field.hpp>

namespace unvex::stones {

// A bit for each rotation and reflection about the 2 that leaves a position as it is.
using Symmetries = unsigned;

inline constexpr Symmetries all_symmetries = (1U << symmetries) - 1;
inline constexpr Symmetries no_symmetry = 1;

// What is left of a position's symmetries after a move, or 0 if an image of the move stands for it.
[[nodiscard]] Symmetries symmetries_after(Field::Move move, Symmetries before);

// Calls visit(move, symmetries after it) for each way to put `ones` new ones beside the next number on this spot.
template <typename Visit>
void for_each_move_at(const Field& field, Field::Spot spot, unsigned ones, Symmetries before, const Visit& visit) {
    const auto offer = [&](unsigned chosen) {
        const Field::Move move = Field::move_of(spot, chosen);
        if (const Symmetries after = before == no_symmetry ? before : symmetries_after(move, before); after != 0) {
            visit(move, after);
        }
    };
    if (ones == 0) return offer(0);
    const unsigned room = field.room_for_ones(spot);
    for (unsigned rest = room; ones == 1 && rest != 0; rest &= rest - 1) offer(rest & -rest);
    for (unsigned chosen = room; ones > 1 && chosen != 0; chosen = (chosen - 1) & room) {
        if (static_cast<unsigned>(std::popcount(chosen)) == ones) offer(chosen);
    }
}

// The same for every cell that touches a stone.
template <typename Visit>
void for_each_attached_move(Field& field, unsigned ones_left, Symmetries before, const Visit& visit) {
    const unsigned number = field.score() + 1;
    for (unsigned ones = 0; ones <= ones_left && ones < number; ++ones) {
        field.for_each_waiting(number - ones,
                               [&](Field::Spot spot) { for_each_move_at(field, spot, ones, before, visit); });
    }
}

}  // namespace unvex::stones
