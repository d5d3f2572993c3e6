#include <unvex/commands/hex_history.hpp>

#include <map>

#include <fmt/format.h>

#include <unvex/commands/json.hpp>
#include <unvex/core/checksum.hpp>
#include <unvex/hex/formats.hpp>

namespace unvex::commands {
namespace {

constexpr std::chrono::seconds longest_wait{10};
constexpr std::chrono::milliseconds time_to_exit{40};

storage::Runs runs_of(const Context& context) {
    if (context.data.empty()) throw InputError{"there is no folder to keep it in: set UNVEX_DATA or HOME"};
    const Clock::time_point latest = Clock::now() + longest_wait;
    return {context.data,
            "hex",
            {context.budget.cancelled, std::min(context.budget.deadline.value_or(latest), latest) - time_to_exit}};
}

// Ids are chosen by whoever writes a problem, so they are not enough. A game depends on neither the id nor other seeds.
std::string fingerprint_of(hex::Problem problem) {
    problem.id = 0;
    problem.seeds.clear();
    return checksum_text(hex::written(problem));
}

// A problem's score does depend on its seeds.
std::string fingerprint_with_seeds(const hex::Problem& problem) {
    return fmt::format("{}-{:016x}", fingerprint_of(problem), checksum(std::as_bytes(std::span{problem.seeds})));
}

// By the line that names the file.
std::map<std::string, std::string> patches_in(std::string_view changes) {
    constexpr std::string_view mark = "diff --git ";
    std::map<std::string, std::string> patches;
    while (changes.starts_with(mark)) {
        const std::string_view patch =
            changes.substr(0, std::min(changes.find("\ndiff --git "), changes.size() - 1) + 1);
        const std::string_view heading = patch.substr(0, patch.find('\n'));
        patches[std::string{heading.substr(heading.rfind(" b/") + 3)}] = patch;
        changes.remove_prefix(patch.size());
    }
    return patches;
}

}  // namespace

void store_run(const PlayRequest& request, std::span<const ScoredProblem> problems, const Context& context) {
    const Origin& origin = context.origin;
    storage::Run run{
        .command = origin.command,
        .version = origin.version,
        .commit = std::string{origin.commit},
        .changes = std::string{origin.changes},
        .settings = fmt::format("threads {}, phrases {}", std::min(context.budget.threads, available_cores()),
                                one_line(request.phrases)),
        .seed = request.seed,
        .seconds = seconds_since(origin.start)};
    std::vector<std::string> answers;
    for (const ScoredProblem& scored : problems) {
        run.problems.push_back(
            {std::to_string(scored.problem->id), fingerprint_with_seeds(*scored.problem), scored.score});
        write_submission({&scored, 1}, [&answer = answers.emplace_back()](std::string_view part) { answer += part; });
    }
    runs_of(context).add(run, answers);
}

std::vector<storage::Run> latest_hex_runs(std::size_t most, const Context& context) {
    return runs_of(context).latest(most);
}

storage::Run hex_run(std::int64_t id, const Context& context) {
    if (std::optional<storage::Run> run = runs_of(context).find(id)) return std::move(*run);
    throw InputError{fmt::format("there is no run {} (see `unvex hex history`)", id)};
}

void for_each_stored_answer(const hex::Problem& problem, const Context& context,
                            const std::function<void(std::span<const hex::Solution>)>& take) {
    runs_of(context).for_each_answer(fingerprint_of(problem), [&](std::string_view answer) {
        auto solutions = read_named("the results database", [&] { return hex::read_solutions(answer); });
        for (hex::Solution& solution : solutions) solution.problem = problem.id;
        take(solutions);
    });
}

RunComparison compared(const storage::Run& before, const storage::Run& after) {
    RunComparison comparison;
    comparison.changes = {{"command", before.command, after.command},
                          {"settings", before.settings, after.settings},
                          {"seed", std::to_string(before.seed), std::to_string(after.seed)},
                          {"version", before.version, after.version},
                          {"commit", before.commit, after.commit}};
    std::map<std::string, std::string> later = patches_in(after.changes);
    for (auto& [file, patch] : patches_in(before.changes)) {
        comparison.patches.push_back({file, std::move(patch), std::move(later[file])});
        later.erase(file);
    }
    for (auto& [file, patch] : later) comparison.patches.push_back({file, "", std::move(patch)});
    for (auto* changes : {&comparison.changes, &comparison.patches}) {
        std::erase_if(*changes, [](const RunComparison::Change& change) { return change.before == change.after; });
    }

    std::vector<storage::RunProblem> unmatched = after.problems;
    for (const storage::RunProblem& problem : before.problems) {
        comparison.scores.push_back({problem.name, problem.score, std::nullopt});
        const auto same = std::ranges::find_if(unmatched, [&](const storage::RunProblem& other) {
            return other.name == problem.name && other.fingerprint == problem.fingerprint;
        });
        if (same == unmatched.end()) continue;
        comparison.scores.back().after = same->score;
        unmatched.erase(same);
    }
    for (const storage::RunProblem& problem : unmatched) {
        comparison.scores.push_back({problem.name, std::nullopt, problem.score});
    }
    return comparison;
}

}  // namespace unvex::commands
