#include <unvex/slither/p145/design.hpp>

#include <algorithm>

#include <unvex/core/errors.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/slither/p145/annealer.hpp>

namespace unvex::slither::p145 {
namespace {

// A walk that has found nothing better for this many moves, times a term of Luby's sequence, starts again.
constexpr std::uint64_t patience = 15'000;
constexpr std::uint64_t moves_per_report = 1024;

unsigned worth(const std::optional<Puzzle>& board) {
    return board ? 1 + ones_in(*board) : 0;
}

// Calls report(moves) now and then.
void walk(const DesignOptions& options, Random random, const Budget& budget, std::optional<Puzzle>& best,
          const std::function<void(std::uint64_t)>& report) {
    std::uint64_t moves = 0;
    const auto goes_on = [&] { return !best || !options.moves || moves < *options.moves; };
    for (std::uint64_t start = 1; goes_on(); ++start) {
        Annealer annealer{options.mode, random, budget};
        unsigned best_of_start = 0;
        for (std::uint64_t idle = 0; idle < patience * luby(start) && goes_on(); ++idle) {
            if (annealer.is_unique() && worth(annealer.board()) > best_of_start) {
                best_of_start = worth(annealer.board());
                if (best_of_start > worth(best)) best = annealer.board();
                idle = 0;
            }
            annealer.move();
            if (++moves % moves_per_report == 0) report(moves);
        }
    }
}

}  // namespace

Puzzle design(const DesignOptions& options, const Budget& budget, const Progress& progress) {
    const Clock::time_point start = Clock::now();
    Workers workers{budget};
    std::vector<std::optional<Puzzle>> bests(workers.count());
    until_stopped([&] {
        workers.for_each(bests.size(), [&](std::size_t task, unsigned) {
            walk(options, random_stream(options.seed, task), budget, bests[task], [&](std::uint64_t moves) {
                if (task == 0) report_progress(progress, "designing", start, budget, moves, options.moves);
            });
        });
    });
    if (const std::optional<Puzzle>& best = *std::ranges::max_element(bests, {}, worth)) return *best;
    budget.check();
    throw LimitError{"a limit was reached before a board with one solution was found"};
}

}  // namespace unvex::slither::p145
