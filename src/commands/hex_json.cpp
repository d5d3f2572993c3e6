#include <unvex/commands/hex_json.hpp>

#include <charconv>

#include <unvex/commands/json.hpp>

namespace unvex::commands {
namespace {

std::int64_t id_of(std::string_view stored_name) {
    std::int64_t id = 0;
    const auto read = std::from_chars(stored_name.begin(), stored_name.end(), id);
    if (read.ec == std::errc{} && read.ptr == stored_name.end()) return id;
    throw CheckFailure{"the results database has a problem whose id is no number"};
}

Json json_of(const std::vector<RunComparison::Change>& changes) {
    Json list = Json::array();
    for (const auto& [what, before, after] : changes) {
        list.push_back({{"what", what}, {"before", before}, {"after", after}});
    }
    return list;
}

}  // namespace

std::string json_of(const ScoredGame& game) {
    const hex::Verdict& verdict = game.verdict;
    Json json{{"problem", game.solution->problem}, {"seed", game.solution->seed}, {"score", verdict.score}};
    if (verdict.fault) {
        json["fault"] = {{"command", verdict.fault->command}, {"cause", verdict.fault->cause}};
    } else {
        json["move_score"] = verdict.move_score;
        json["units"] = verdict.locks;
        json["rows"] = verdict.rows_cleared;
        json["repetitions"] = verdict.repetitions;
        json["ending"] = hex::name_of(verdict.ending);
    }
    return one_line(json);
}

std::string json_of(const storage::Run& run) {
    Json problems = Json::array();
    for (const storage::RunProblem& problem : run.problems) {
        problems.push_back({{"problem", id_of(problem.name)}, {"score", problem.score}});
    }
    return one_line({{"run", run.id},
                     {"status", "best-found"},
                     {"problems", problems},
                     {"command", run.command},
                     {"settings", run.settings},
                     {"seed", run.seed},
                     {"seconds", run.seconds},
                     {"ended_at", run.ended_at},
                     {"version", run.version},
                     {"commit", run.commit},
                     {"changes", run.changes}});
}

std::string json_of(const RunComparison& comparison) {
    Json scores = Json::array();
    const auto or_null = [](std::optional<std::int64_t> score) { return score ? Json(*score) : Json{}; };
    for (const auto& [problem, before, after] : comparison.scores) {
        scores.push_back({{"problem", id_of(problem)}, {"before", or_null(before)}, {"after", or_null(after)}});
    }
    return one_line(
        {{"scores", scores}, {"changes", json_of(comparison.changes)}, {"patches", json_of(comparison.patches)}});
}

}  // namespace unvex::commands
