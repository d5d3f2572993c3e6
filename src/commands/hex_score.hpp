#pragma once

#include <span>
#include <vector>

#include <unvex/commands/context.hpp>
#include <unvex/hex/check.hpp>

namespace unvex::commands {

// The phrases of some files, and others that were typed.
[[nodiscard]] hex::Phrases hex_phrases(std::span<const Input> files, std::span<const std::string> typed);

// What some files hold, each a problem or a list of solutions.
struct HexFiles {
    std::vector<hex::Problem> problems;
    std::vector<hex::Solution> solutions;
    bool has_solution_file = false;

    // Refuses a second, different problem with the same id, since solutions name only that.
    void add(const Input& input);
    void add(hex::Problem problem, std::string_view file);

    // The ids of the solutions whose problem is not here, as a message. Empty if there are none.
    [[nodiscard]] std::string missing_problems() const;
};

struct ScoredGame {
    const hex::Solution* solution;
    hex::Verdict verdict;
};

struct ScoredProblem {
    const hex::Problem* problem;
    // As on the leaderboard, where the last solution for a seed counts.
    std::int64_t score = 0;
    std::vector<ScoredGame> games{};
};

// One for each problem. They point into the arguments.
[[nodiscard]] std::vector<ScoredProblem> hex_score(std::span<const hex::Problem> problems,
                                                   std::span<const hex::Solution> solutions,
                                                   const hex::Phrases& phrases, const Context& context);

}  // namespace unvex::commands
