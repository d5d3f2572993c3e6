#include <unvex/commands/hex_merge.hpp>

#include <map>

#include <fmt/core.h>

#include <unvex/commands/hex_history.hpp>

namespace unvex::commands {

std::vector<hex::Solution> hex_merge(const HexFiles& files, const hex::Phrases& phrases, bool with_stored,
                                     const Context& context) {
    std::vector<hex::Solution> merged;
    for (const hex::Problem& problem : files.problems) {
        std::map<std::int64_t, std::pair<std::int64_t, hex::Solution>> best;
        const auto consider = [&](std::span<const hex::Solution> solutions) {
            const std::vector<ScoredProblem> scored = hex_score({&problem, 1}, solutions, phrases, context);
            for (const auto& [solution, verdict] : scored[0].games) {
                const auto old = best.find(solution->seed);
                if (verdict.fault || (old != best.end() && old->second.first >= verdict.score)) continue;
                best[solution->seed] = {verdict.score, *solution};
            }
        };
        consider(files.solutions);
        if (with_stored) for_each_stored_answer(problem, context, consider);
        for (const std::uint32_t seed : hex::distinct_seeds(problem)) {
            if (best.contains(seed)) {
                merged.push_back(std::move(best[seed].second));
            } else {
                context.notify(fmt::format("problem {} has no valid game for seed {}", problem.id, seed));
            }
        }
    }
    return merged;
}

}  // namespace unvex::commands
