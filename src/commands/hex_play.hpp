#pragma once

#include <optional>
#include <span>
#include <vector>

#include <unvex/commands/hex_score.hpp>

namespace unvex::commands {

// Adds a problem. Throws InputError if it is none that the player takes, and LimitError if it does not fit the memory
// beside the others.
void add_playable(const Input& input, HexFiles& files, const hex::Phrases& phrases, const Context& context);

struct PlayRequest {
    std::vector<hex::Problem> problems;
    hex::Phrases phrases;
    std::optional<std::string> tag;
    std::uint64_t seed = 0;
    std::optional<std::size_t> width;
};

// Gives the games to `deliver`, and then stores the run, all before the budget's deadline. Its memory is that of the
// whole process, unless it shares that. If the run cannot be stored, the user is told and nothing is thrown.
void hex_play(const PlayRequest& request, const std::function<void(std::span<const ScoredProblem>)>& deliver,
              const Context& context);

// The games as the contest's JSON list, a part at a time.
void write_submission(std::span<const ScoredProblem> problems, const std::function<void(std::string_view)>& sink);

}  // namespace unvex::commands
