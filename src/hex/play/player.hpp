#pragma once

// Plays every seed of some problems within a budget.

#include <optional>
#include <span>
#include <vector>

#include <unvex/core/progress.hpp>
#include <unvex/hex/play/attempt.hpp>

namespace unvex::hex {

struct PlayOptions {
    std::uint64_t seed = 0;
    // Instead of filling the time, try each game once with each kind of beam, this wide. That repeats exactly.
    std::optional<std::size_t> width{};
};

// What to give these problems when the user names no time.
[[nodiscard]] double usual_seconds(std::span<const Problem> problems);

// For each problem, a judged game for each distinct seed, however early the budget ends. Without a width, the budget
// needs a deadline. No board may be wider than `widest_board_to_play`.
[[nodiscard]] std::vector<std::vector<PlayedGame>> play(std::span<const Problem> problems, const Phrases& phrases,
                                                        const PlayOptions& options, const Budget& budget,
                                                        const Progress& progress = ignore_progress);

}  // namespace unvex::hex
