#include <unvex/slither/setting/rate.hpp>

#include <algorithm>

namespace unvex::slither {

Rating rate(const Puzzle& puzzle) {
    Rating rating;
    Deducer deducer{puzzle};
    unsigned open = puzzle.size.edges();
    for (const Difficulty level : all_difficulties) {
        const Deducer::State state = deducer.deduce(level);
        const auto still_open = static_cast<unsigned>(std::ranges::count(deducer.marks(), Mark::unknown));
        rating.edges[static_cast<std::size_t>(level)] = open - still_open;
        open = still_open;
        if (state == Deducer::State::solved) rating.difficulty = level;
        if (state != Deducer::State::open) break;
    }
    rating.failed_trials = deducer.failed_trials();
    return rating;
}

}  // namespace unvex::slither
