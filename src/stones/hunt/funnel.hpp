#pragma once

// Plays out every line between one new one and the next, but lets only the most promising positions take the next one.
// A position is worth its score plus a share of the cells that wait for the coming numbers.

#include <atomic>
#include <cstdint>
#include <vector>

#include <unvex/core/random.hpp>
#include <unvex/stones/moves.hpp>
#include <unvex/stones/swarm/swarm.hpp>

namespace unvex::stones {

struct FunnelSettings {
    // About how many positions may take each one.
    std::uint64_t quota;
    unsigned horizon;
    // What a waiting cell is worth, in numbers.
    double share;
};

class Funnel {
public:
    // The sink is told of the boards that get furthest. The budget and the flag must outlive it. Once the flag is
    // set, a run throws Interrupted.
    Funnel(unsigned ones, Swarm::BestSink sink, const Budget& budget, const std::atomic<bool>& is_over);

    // Grows a position, which may be empty. Returns how many positions it visited.
    std::uint64_t run(const Board& start, const FunnelSettings& settings, Random& random);

private:
    // The positions that have had one count of spare ones.
    struct Stage {
        // By worth, from the bar up.
        std::vector<std::uint64_t> positions;
        std::uint64_t above_bar = 0;
        unsigned bar = 0;
    };

    void add_roots(Field& field, Symmetries before, std::vector<Board>& roots) const;
    unsigned least_promise(unsigned spare_ones, unsigned score, std::span<const std::uint8_t> promises);
    std::uint64_t pass(std::span<const Board> starts);

    unsigned ones_;
    const std::atomic<bool>& is_over_;
    std::unique_ptr<Swarm> swarm_;
    std::vector<Board> roots_;
    std::vector<Stage> stages_;
    std::uint64_t quota_ = 0;
    unsigned promise_worth_ = 0;
};

}  // namespace unvex::stones
