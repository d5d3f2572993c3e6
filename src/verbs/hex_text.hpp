#pragma once

#include <span>
#include <string>

#include <unvex/commands/hex_history.hpp>
#include <unvex/verbs/terminal.hpp>

namespace unvex::verbs {

// `ID seed SEED: SCORE (why the game stopped)`
[[nodiscard]] std::string text_of(const commands::ScoredGame& game);

// Its source, its board and its units.
[[nodiscard]] std::string drawing_of(const hex::Problem& problem, OutputStyle style);

// The board, with the unit in play.
[[nodiscard]] std::string drawing_of(const hex::Game& game, OutputStyle style);

// A line for each.
[[nodiscard]] std::string text_of(std::span<const storage::Run> runs);
[[nodiscard]] std::string text_of(const storage::Run& run);
[[nodiscard]] std::string text_of(const commands::RunComparison& comparison);

}  // namespace unvex::verbs
