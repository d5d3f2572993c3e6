#pragma once

// The stored runs of the player: keeping them, reading them and comparing them.

#include <optional>
#include <span>
#include <vector>

#include <unvex/commands/hex_play.hpp>
#include <unvex/store/runs.hpp>

namespace unvex::commands {

void store_run(const PlayRequest& request, std::span<const ScoredProblem> problems, const Context& context);

// The oldest first.
[[nodiscard]] std::vector<storage::Run> latest_hex_runs(std::size_t most, const Context& context);

// Throws InputError if there is none.
[[nodiscard]] storage::Run hex_run(std::int64_t id, const Context& context);

// The games of each run that played this problem, under whatever id.
void for_each_stored_answer(const hex::Problem& problem, const Context& context,
                            const std::function<void(std::span<const hex::Solution>)>& take);

struct RunComparison {
    struct Change {
        std::string what;
        std::string before;
        std::string after;
    };

    // A problem whose contents differ has a line for each run.
    struct Scores {
        std::string problem;
        std::optional<std::int64_t> before;
        std::optional<std::int64_t> after;
    };

    // In the command, the settings and the build.
    std::vector<Change> changes;
    // In the uncommitted patch of each file.
    std::vector<Change> patches;
    std::vector<Scores> scores;
};

[[nodiscard]] RunComparison compared(const storage::Run& before, const storage::Run& after);

}  // namespace unvex::commands
