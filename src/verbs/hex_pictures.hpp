#pragma once

// Hex's problems and games on the caller's sheet, if it has one.

#include <unvex/commands/hex_score.hpp>
#include <unvex/verbs/caller.hpp>

namespace unvex::verbs {

// Its board, and each of its units.
void draw_problem(const hex::Problem& problem, Caller& caller);

void draw_game(const hex::Problem& problem, const commands::ScoredGame& game, const hex::Phrases& phrases,
               const Budget& budget, Caller& caller);

}  // namespace unvex::verbs
