// The Deducer's hard level: trying an edge, and following it a short way.

#include <utility>

#include <unvex/slither/deduce/deducer.hpp>
#include <unvex/slither/deduce/window.hpp>

namespace unvex::slither {

// 0 if the guess does not fail. Leaves everything as it was.
std::size_t Deducer::steps_to_refute(const Guess& guess) {
    const std::size_t first_step = step_count_;
    const unsigned lines = paths_.lines();
    narrow(guess.point, with_mark(guess.side, guess.mark), Rule::given, 0);
    const std::size_t length = propagate_near(guess.point) ? 0 : told_ - first_step;
    for (; step_count_ > first_step; --step_count_) {
        patterns_[steps_[step_count_ - 1].node] = steps_[step_count_ - 1].before;
    }
    for (; followed_.size() > lines; followed_.pop_back()) patterns_[followed_.back()] = 0;
    paths_.keep_first(lines);
    told_ = searched_for_lines_ = first_step;
    closed_ = false;
    return length;
}

// Sound: every deduction holds in any solution that has the guess, so after a contradiction none has it.
void Deducer::reject(const Guess& guess) {
    ++failed_trials_;
    narrow(guess.point, all_but(with_mark(guess.side, guess.mark)), Rule::trial, contradiction_);
}

// Each edge belongs to the point at its top or left end.
bool Deducer::try_edges_at(Place point) {
    for (const unsigned side : {right, bottom}) {
        if (mark_in(patterns_[point], side) != Mark::unknown) continue;
        const Mark right_mark =
            expected_ != nullptr ? (*expected_)[lattice_.edge_number(lattice_.sides(point)[side])] : Mark::unknown;
        for (const Mark mark : {Mark::line, Mark::cross}) {
            if (mark == right_mark || steps_to_refute({point, side, mark}) == 0) continue;
            reject({point, side, mark});
            return true;
        }
    }
    return false;
}

// A trial can end differently only if a node within reach has changed, or a path that ends there has a new far end.
void Deducer::mark_stale() {
    if (stale_.empty()) {
        stale_.assign(lattice_.places(), 1);
        marked_stale_ = step_count_;
        lines_marked_stale_ = paths_.lines();
    }
    for (; marked_stale_ < step_count_; ++marked_stale_) {
        // A trial also narrows the cells just beyond its reach.
        const Place node = steps_[marked_stale_].node;
        Window{node, lattice_.on_grid_row(node) ? trial_reach : trial_reach + 1, lattice_}.set_in(stale_);
    }
    for (; lines_marked_stale_ < paths_.lines(); ++lines_marked_stale_) {
        for (const Place end : paths_.ends_after(lines_marked_stale_)) {
            if (!std::has_single_bit(patterns_[end])) Window{end, trial_reach, lattice_}.set_in(stale_);
        }
    }
}

// Returns whether any trial failed.
bool Deducer::make_trials() {
    const unsigned failed_before = failed_trials_;
    mark_stale();
    lattice_.for_each_point([&](Place point, unsigned) {
        if (std::exchange(stale_[point], 0) == 0) return;
        while (state_ == State::open && try_edges_at(point)) propagate_everywhere();
    });
    return failed_trials_ > failed_before;
}

void Deducer::make_shortest_trial() {
    Guess best{};
    std::size_t fewest = 0;
    lattice_.for_each_point([&](Place point, unsigned) {
        for (const Guess guess : {Guess{point, right, Mark::line},
                                  {point, right, Mark::cross},
                                  {point, bottom, Mark::line},
                                  {point, bottom, Mark::cross}}) {
            const std::size_t steps =
                mark_in(patterns_[point], guess.side) == Mark::unknown ? steps_to_refute(guess) : 0;
            if (steps == 0 || (fewest != 0 && steps >= fewest)) continue;
            fewest = steps;
            best = guess;
        }
    });
    if (fewest != 0 && steps_to_refute(best) != 0) reject(best);
}

}  // namespace unvex::slither
