#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include <unvex/stones/rules.hpp>

namespace unvex::testing {

struct PlayedOut {
    // The positions, the first included, by their scores.
    std::vector<std::uint64_t> visits;
    // All with the highest score, each with its ones in order.
    std::set<stones::Board> best;
};

// Every way to go on from a position, by a plain search on a map. Spare ones join one at a time, beside a number that
// also touches another stone.
[[nodiscard]] PlayedOut play_out(const stones::Board& position, unsigned spare_ones);

}  // namespace unvex::testing
