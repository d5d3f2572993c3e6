#pragma once

#include <unvex/stones/moves.hpp>

namespace unvex::stones {

// Calls visit(move, symmetries after it) for the moves that a hunt tries, with at most this many ones in all. The
// records never need two new ones at once after the 2, or a detached group, so neither is among them.
template <typename Visit>
void for_each_choice(Field& field, unsigned allowed_ones, Symmetries before, const Visit& visit) {
    if (field.score() > 1) return for_each_attached_move(field, field.ones() < allowed_ones ? 1 : 0, before, visit);
    for_each_move_at(field, Field::centre, 2, all_symmetries, visit);
}

}  // namespace unvex::stones
