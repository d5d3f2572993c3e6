// The Deducer's tricky level: which cells lie on the same side of the loop.

#include <algorithm>

#include <unvex/slither/deduce/deducer.hpp>

namespace unvex::slither {

// An edge is a line exactly when its cells differ. So a pattern fixes which of a cell and its four neighbours differ,
// and what is known of any two of them rules patterns out. Returns whether it learned a relation.
bool Deducer::shade_around(Place cell) {
    std::array<Place, 5> cells{0, 0, 0, 0, cell};
    std::array<ParitySets::Standing, 5> standings{};
    for (unsigned side = 0; side < 4; ++side) cells[side] = Lattice::across(cell, lattice_.sides(cell)[side]);
    const auto look_up = [&] {
        std::ranges::transform(cells, standings.begin(), [&](Place place) { return shades_.find(place / 2); });
    };
    look_up();
    bool learned = false;
    for (unsigned pair = 0; pair < shaded_pairs.size(); ++pair) {
        const ParitySets::Standing one = standings[shaded_pairs[pair][0]];
        const ParitySets::Standing other = standings[shaded_pairs[pair][1]];
        const bool opposite = one.opposite != other.opposite;
        const bool may_differ = (patterns_[cell] & differing(pair)) != 0;
        if (one.leader == other.leader) {
            narrow(cell, opposite ? differing(pair) : all_but(differing(pair)), Rule::shading, pair);
        } else if (may_differ != ((patterns_[cell] & all_but(differing(pair))) != 0)) {
            shades_.attach(std::max(one.leader, other.leader), std::min(one.leader, other.leader), opposite != may_differ);
            look_up();
            learned = true;
        }
    }
    return learned;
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
            const bool settled = std::has_single_bit(patterns_[cell]);
            learned |= shade_around(cell);
            return settled;
        });
    }
    return step_count_ > steps_before;
}

}  // namespace unvex::slither
