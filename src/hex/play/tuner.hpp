#pragma once

// Fits the weights to a problem while it is played, by an evolution strategy on quick plans.

#include <mutex>

#include <unvex/core/random.hpp>
#include <unvex/hex/play/pace.hpp>
#include <unvex/hex/play/planner.hpp>

namespace unvex::hex {

// Several threads may use one at once.
class Tuner {
public:
    // The course must outlive it.
    explicit Tuner(const Course& course);

    [[nodiscard]] Weights weights() const;

    // Runs trials until the budget's deadline.
    void improve(std::size_t widest, Random& random, const Budget& budget);

private:
    [[nodiscard]] Deal deal_for_trial(Random& random) const;
    void choose_start(std::size_t width, Random& random, const Budget& budget);
    void run_generation(std::size_t width, Random& random, const Budget& budget);

    const Course& course_;
    std::size_t trial_units_;

    mutable std::mutex mutex_;
    Weights weights_;
    std::atomic<bool> has_started_ = false;
    // Of a trial, for each node of width. It starts as a guess.
    std::atomic<double> seconds_for_width_;
};

}  // namespace unvex::hex
