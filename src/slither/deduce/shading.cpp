// The Deducer's tricky level: which cells lie on the same side of the loop.

#include <algorithm>

#include <unvex/slither/deduce/deducer.hpp>

namespace unvex::slither {

// An edge is a line exactly when its cells differ. So a pattern fixes which of a cell and its four neighbours differ,
// and what is known of any two of them rules patterns out. Returns whether it learned anything.
bool Deducer::shade_around(Place cell) {
    // The pairs that some pattern puts on opposite sides, and in the upper half those that some puts on the same.
    static constexpr UnionTable<std::uint32_t> relations{[](unsigned pattern) {
        unsigned bits = 0;
        for (unsigned pair = 0; pair < shaded_pairs.size(); ++pair) {
            bits |= ((differing(pair) >> pattern & 1) != 0 ? 1U : 1U << 16) << pair;
        }
        return bits;
    }};
    const auto sides = lattice_.sides(cell);
    for (bool learned = false;; learned = true) {
        std::array<ParitySets::Standing, own_cell + 1> standings;
        for (unsigned side = 0; side < 4; ++side) {
            standings[side] = shades_.find(Lattice::across(cell, sides[side]) / 2);
        }
        standings[own_cell] = shades_.find(cell / 2);
        unsigned related = 0;
#pragma GCC unroll 10
        for (unsigned pair = 0; pair < shaded_pairs.size(); ++pair) {
            related |= (standings[shaded_pairs[pair][0]].leader == standings[shaded_pairs[pair][1]].leader ? 1U : 0U)
                       << pair;
        }
        const unsigned possible = relations[patterns_[cell]];
        const unsigned fixed = (possible ^ possible >> 16) & 0xffff;
        if (possible == 0 || fixed == related) return learned;

        const auto pair = static_cast<unsigned>(std::countr_zero(fixed ^ related));
        const ParitySets::Standing one = standings[shaded_pairs[pair][0]];
        const ParitySets::Standing other = standings[shaded_pairs[pair][1]];
        const bool opposite = one.opposite != other.opposite;
        if (one.leader == other.leader) {
            narrow(cell, opposite ? differing(pair) : all_but(differing(pair)), Rule::shading, pair);
        } else {
            shades_.attach(std::max(one.leader, other.leader), std::min(one.leader, other.leader),
                           opposite != ((possible >> pair & 1) != 0));
        }
    }
}

bool Deducer::shade() {
    if (shades_.empty()) {
        shades_.reset(lattice_.places() / 2 + 1);
        lattice_.for_each_cell([&](Place cell, unsigned) {
            unshaded_.push_back(cell);
            for (const Place side : lattice_.sides(cell)) {
                if (const Place next = Lattice::across(cell, side); patterns_[next] == 0) shades_.attach(next / 2, 0);
            }
        });
    }
    const std::size_t steps_before = step_count_;
    for (bool learned = true; learned && step_count_ == steps_before;) {
        learned = false;
        std::erase_if(unshaded_, [&](Place cell) {
            learned |= shade_around(cell);
            return std::has_single_bit(patterns_[cell]);
        });
    }
    return step_count_ > steps_before;
}

}  // namespace unvex::slither
