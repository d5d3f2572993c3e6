#pragma once

// Chooses the width of each step of a beam, so that a stretch of steps ends on time.

#include <algorithm>
#include <chrono>

#include <unvex/core/budget.hpp>

namespace unvex::hex {

class Pace {
public:
    // Without an aim, every step is as wide as it may be.
    Pace(std::optional<Clock::time_point> aim, std::size_t widest) : aim_{aim}, widest_{widest} {}

    [[nodiscard]] bool is_late() const { return aim_ && Clock::now() > *aim_; }

    // Call it before each step, which is about to expand this many nodes.
    std::size_t width_after(std::size_t nodes, std::size_t steps_left) {
        if (!aim_) return widest_;
        const Clock::time_point now = Clock::now();
        seconds_ = memory * seconds_ + (nodes_ > 0 ? seconds_between(last_, now) : 0);
        const double seconds_for_node = nodes_ > 0 ? seconds_ / nodes_ : first_guess;
        nodes_ = memory * nodes_ + static_cast<double>(nodes);
        last_ = now;
        const double affordable = seconds_between(now, *aim_) / seconds_for_node - static_cast<double>(nodes);
        const double width = affordable / static_cast<double>(std::max<std::size_t>(steps_left, 1));
        return static_cast<std::size_t>(std::clamp(width, 1.0, static_cast<double>(widest_)));
    }

private:
    // The weight of the older steps in the measure of speed.
    static constexpr double memory = 0.85;
    static constexpr double first_guess = 1e-4;

    std::optional<Clock::time_point> aim_;
    std::size_t widest_;
    Clock::time_point last_;
    double seconds_ = 0;
    double nodes_ = 0;
};

}  // namespace unvex::hex
