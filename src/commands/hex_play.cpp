#include <unvex/commands/hex_play.hpp>

#include <deque>
#include <utility>

#include <fmt/format.h>

#include <unvex/commands/hex_history.hpp>
#include <unvex/core/memory.hpp>
#include <unvex/hex/formats.hpp>
#include <unvex/hex/play/player.hpp>

namespace unvex::commands {
namespace {

// Wider beams than fit in this gain next to nothing.
constexpr std::size_t usual_memory_for_thread = 512 * megabyte;

// For threads, the database and the code that has not run yet.
constexpr std::size_t spare_memory = 5 * megabyte;

constexpr std::size_t least_for_search = megabyte;
constexpr std::size_t bytes_for_json_byte = 20;

std::size_t memory_taken(const Context& context) {
    return spare_memory + (context.shares_process ? 0 : resident_memory());
}

// Before any search, and with empty games.
std::size_t bytes_to_hold(std::span<const hex::Problem> problems, const hex::Phrases& phrases) {
    std::size_t bytes = 0;
    for (const hex::Problem& problem : problems) {
        bytes += hex::bytes_for_course(problem) + problem.seeds.size() * (700 + sizeof(std::int64_t) * phrases.size());
    }
    return bytes;
}

// To print, to store and to exit, and for a machine that stalls.
double seconds_to_finish(double seconds, const PlayRequest& request) {
    double work = 0;
    for (const hex::Problem& problem : request.problems) {
        work += (1e-7 * static_cast<double>(problem.source_length) * problem.height + 4e-6) *
                static_cast<double>(problem.seeds.size());
    }
    return std::min(0.4 * seconds, std::clamp(0.02 * seconds, 0.08, 0.4) + std::min(work, 0.15 * seconds));
}

Budget budget_for_search(const PlayRequest& request, const Context& context) {
    Budget budget = context.budget;
    const std::size_t taken = memory_taken(context) + bytes_to_hold(request.problems, request.phrases);
    budget.memory = std::min(std::max(budget.memory, taken + least_for_search) - taken,
                             usual_memory_for_thread * std::min(budget.threads, available_cores()));
    if (budget.deadline) {
        const double seconds = seconds_between(context.origin.start, *budget.deadline);
        budget.deadline = seconds_after(*budget.deadline, -seconds_to_finish(seconds, request));
    } else if (!request.width) {
        budget.deadline = seconds_after(Clock::now(), hex::usual_seconds(request.problems));
    }
    return budget;
}

}  // namespace

void add_playable(const Input& input, HexFiles& files, const hex::Phrases& phrases, const Context& context) {
    const auto require = [&](std::size_t bytes) {
        context.budget.require_memory(memory_taken(context) + bytes, input.name);
    };
    require(bytes_for_json_byte * input.text.size());
    hex::Problem problem = read_named(input.name, [&] { return hex::read_problem(input.text); });
    if (problem.width > hex::widest_board_to_play) {
        throw InputError{located(
            input.name, 0,
            fmt::format("width: {} is more than the player's limit of {}", problem.width, hex::widest_board_to_play))};
    }
    require(bytes_to_hold({&problem, 1}, phrases) + bytes_to_hold(files.problems, phrases) + least_for_search);
    files.add(std::move(problem), input.name);
}

void hex_play(const PlayRequest& request, const std::function<void(std::span<const ScoredProblem>)>& deliver,
              const Context& context) {
    auto played = hex::play(request.problems, request.phrases, {request.seed, request.width},
                            budget_for_search(request, context), context.progress);
    std::deque<hex::Solution> solutions;
    std::size_t cut_short = 0;
    std::vector<ScoredProblem> scored;
    for (const hex::Problem& problem : request.problems) {
        std::vector<std::int64_t> scores;
        std::vector<ScoredGame> games;
        for (hex::PlayedGame& game : played[scored.size()]) {
            solutions.push_back({problem.id, game.seed, request.tag, std::move(game.commands)});
            cut_short += game.verdict.ending == hex::Ending::commands_ran_out && problem.source_length > 0 ? 1U : 0U;
            scores.push_back(game.verdict.score);
            games.push_back({&solutions.back(), std::move(game.verdict)});
        }
        scored.push_back({&problem, hex::problem_score(problem, scores), std::move(games)});
    }
    deliver(scored);
    if (cut_short > 0) context.notify(fmt::format("{} of the games stop early, for lack of time or memory", cut_short));
    try {
        if (!scored.empty()) store_run(request, scored, context);
    } catch (const std::runtime_error& error) {
        context.notify(fmt::format("the run is not in the history: {}", error.what()));
    }
}

void write_submission(std::span<const ScoredProblem> problems, const std::function<void(std::string_view)>& sink) {
    std::string_view before = "[\n";
    for (const ScoredProblem& problem : problems) {
        for (const ScoredGame& game : problem.games) {
            sink(std::string{std::exchange(before, ",\n")} + hex::written(*game.solution));
        }
    }
    sink(before == "[\n" ? "[]\n" : "\n]\n");
}

}  // namespace unvex::commands
