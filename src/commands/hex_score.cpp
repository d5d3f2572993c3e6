#include <unvex/commands/hex_score.hpp>

#include <map>
#include <set>

#include <fmt/format.h>

#include <unvex/core/workers.hpp>
#include <unvex/hex/formats.hpp>

namespace unvex::commands {
namespace {

// Fewer are judged before a second thread has started.
constexpr std::size_t commands_for_threads = 100'000;

std::int64_t leaderboard_score(const ScoredProblem& scored) {
    std::map<std::int64_t, std::int64_t> by_seed;
    for (const ScoredGame& game : scored.games) by_seed[game.solution->seed] = game.verdict.score;
    std::vector<std::int64_t> scores;
    scores.reserve(by_seed.size());
    for (const auto& [seed, score] : by_seed) scores.push_back(score);
    return hex::problem_score(*scored.problem, scores);
}

}  // namespace

hex::Phrases hex_phrases(std::span<const Input> files, std::span<const std::string> typed) {
    hex::Phrases phrases;
    for (const Input& file : files) read_named(file.name, [&] { hex::add_phrases_of_file(file.text, phrases); });
    for (const std::string& phrase : typed) read_named("-p", [&] { hex::add_phrase(phrase, phrases); });
    return phrases;
}

void HexFiles::add(const Input& input) {
    hex::Document document = read_named(input.name, [&] { return hex::read_document(input.text); });
    if (auto* list = std::get_if<std::vector<hex::Solution>>(&document)) {
        std::ranges::move(*list, std::back_inserter(solutions));
        has_solution_file = true;
        return;
    }
    add(std::move(std::get<hex::Problem>(document)), input.name);
}

void HexFiles::add(hex::Problem problem, std::string_view file) {
    const auto same = std::ranges::find(problems, problem.id, &hex::Problem::id);
    if (same == problems.end()) return problems.push_back(std::move(problem));
    if (hex::written(*same) != hex::written(problem)) {
        throw InputError{located(file, 0, fmt::format("id: another problem already has the id {}", problem.id))};
    }
}

std::string HexFiles::missing_problems() const {
    std::set<std::int64_t> ids;
    for (const hex::Solution& solution : solutions) ids.insert(solution.problem);
    for (const hex::Problem& problem : problems) ids.erase(problem.id);
    if (ids.empty()) return "";
    return fmt::format("left out the solutions of problems that were not given: {}", fmt::join(ids, ", "));
}

std::vector<ScoredProblem> hex_score(std::span<const hex::Problem> problems, std::span<const hex::Solution> solutions,
                                     const hex::Phrases& phrases, const Context& context) {
    const hex::PhraseCounter counter{phrases};
    std::vector<ScoredProblem> scored;
    for (const hex::Problem& problem : problems) {
        std::vector<ScoredGame>& games = scored.emplace_back(ScoredProblem{&problem}).games;
        std::size_t commands = 0;
        for (const hex::Solution& solution : solutions) {
            if (solution.problem != problem.id) continue;
            games.push_back({&solution, {}});
            commands += solution.commands.size();
        }
        const hex::Judge judge{problem, counter};
        Workers{commands < commands_for_threads ? context.budget.share(1) : context.budget}.for_each(
            games.size(), [&](std::size_t game, unsigned) {
                games[game].verdict = judge.replay(games[game].solution->seed, games[game].solution->commands);
            });
        scored.back().score = leaderboard_score(scored.back());
    }
    return scored;
}

}  // namespace unvex::commands
