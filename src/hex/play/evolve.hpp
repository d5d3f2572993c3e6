#pragma once

// Improves a plan by keeping its beginning and planning the rest again, many times, with other weights. A beam sees a
// few units ahead; this judges a choice by the whole game.

#include <unvex/core/random.hpp>
#include <unvex/hex/play/planner.hpp>

namespace unvex::hex {

enum class Goal : bool { to_survive, highest_score };

// Runs until the settings' aim. The plan's estimate must come from the same kind of settings.
void evolve(Plan& plan, Goal goal, const Course& course, const Deal& deal, PlanSettings settings, Random& random,
            const Budget& budget);

}  // namespace unvex::hex
