#include <unvex/stones/moves.hpp>

#include <algorithm>

namespace unvex::stones {

Symmetries symmetries_after(Field::Move move, Symmetries before) {
    Symmetries after = 0;
    for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry) {
        if ((before >> symmetry & 1) == 0) continue;
        unsigned ones = 0;
        for (unsigned direction = 0; direction < directions.size(); ++direction) {
            const auto image =
                std::ranges::find(directions, turned(directions[direction], symmetry)) - directions.begin();
            ones |= (move.ones >> direction & 1U) << image;
        }
        const auto order = std::pair{Field::spot_of(turned(Field::cell_of(move.spot), symmetry)), ones} <=>
                           std::pair{Field::Spot{move.spot}, unsigned{move.ones}};
        if (order < 0) return 0;
        if (order == 0) after |= 1U << symmetry;
    }
    return after;
}

}  // namespace unvex::stones
