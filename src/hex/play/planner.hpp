#pragma once

// Chooses where each unit of a game locks, by a beam search over the units.

#include <optional>
#include <span>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/hex/play/course.hpp>
#include <unvex/hex/play/weights.hpp>

namespace unvex::hex {

struct PlanSettings {
    Weights weights;
    std::size_t widest = 1;
    // The beam narrows to end by this time, if the game lasts `expected_units`.
    std::optional<Clock::time_point> aim{};
    std::size_t expected_units = 0;

    // For this many units, a lock is worth what the best path to it spells. After them it is priced by its depth, which
    // is far quicker. They end early once the `wanted` phrases are spelled, unless they are the whole game.
    std::size_t spelled_units = 0;
    PhraseSet wanted = 0;
    int margin = 0;

    // Locks to begin with.
    std::span<const Lock> opening{};
};

struct Plan {
    std::vector<Lock> locks;
    double estimate = 0;
};

// When the budget ends, it returns the locks so far.
[[nodiscard]] Plan plan_game(const Course& course, const Deal& deal, const PlanSettings& settings,
                             const Budget& budget);

// The widest beam that fits.
[[nodiscard]] std::size_t widest_beam(const Course& course, std::size_t memory);

}  // namespace unvex::hex
