#pragma once

// The stored runs of the player: keeping them, comparing them, and taking the best of their games.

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

[[nodiscard]] std::string json_of(const storage::Run& run);
[[nodiscard]] std::string json_of(const RunComparison& comparison);

// The best game without a fault for each seed, judged anew with these phrases. Of equal games it keeps the first.
[[nodiscard]] std::vector<hex::Solution> hex_merge(const HexFiles& files, const hex::Phrases& phrases, bool with_stored,
                                                   const Context& context);

}  // namespace unvex::commands
