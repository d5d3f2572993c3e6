#pragma once

// Shows a game in the terminal, a frame at a time.

#include <unvex/commands/hex_score.hpp>
#include <unvex/verbs/caller.hpp>

namespace unvex::verbs {

struct ReplayOptions {
    // The units to draw, counted from 1.
    std::size_t first_unit = 1;
    std::size_t last_unit = ~std::size_t{0};
    // A frame before every command, and not only before each lock.
    bool each_command = false;
    // To standard error, and without waiting for the user.
    bool as_log = false;
};

// In a terminal it waits for Enter after each frame. False if the user has had enough.
bool show_replay(const hex::Problem& problem, const hex::Solution& solution, const hex::Phrases& phrases,
                 const ReplayOptions& options, Caller& caller);

}  // namespace unvex::verbs
