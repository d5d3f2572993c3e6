#pragma once

// What the verbs that take puzzles share: reading them all, and answering them side by side and in order.

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <unvex/commands/context.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/slither/formats/entry.hpp>

namespace unvex::commands {

struct Puzzles {
    std::vector<Input> inputs;
    // The size of puzzle-loop.com tasks, if that is what the inputs hold.
    std::optional<std::string> task_size{};
    // A solution, whole or in part, if the inputs hold one puzzle.
    std::optional<Input> solution{};
};

// Why one puzzle of a batch has no answer.
struct Failure {
    enum class Cause : bool { bad_input, limit };

    Cause cause;
    std::string message;
};

template <typename Answer>
struct PuzzleSink {
    // `position` is 0 for the only puzzle, and else counts from 1.
    std::function<void(const slither::Entry&, const Answer&, std::size_t position)> answer;
    std::function<void(const Failure&)> failure;
};

struct ReadPuzzle {
    // It has a name: its own, or else its place.
    slither::Entry entry;
    std::string_view file;
};

// Views the names of the inputs.
[[nodiscard]] std::vector<std::variant<ReadPuzzle, Failure>> read_puzzles(const Puzzles& puzzles,
                                                                          const Context& context);

// Calls solve(entry, budget). What goes wrong with one puzzle alone becomes a failure.
template <typename Answer, typename Solve>
std::variant<Answer, Failure> answer_or_failure(const std::variant<ReadPuzzle, Failure>& read, const Budget& budget,
                                                const Solve& solve) {
    if (const auto* failure = std::get_if<Failure>(&read)) return *failure;
    const auto& [entry, file] = std::get<ReadPuzzle>(read);
    try {
        return solve(entry, budget);
    } catch (const InputError& error) {
        return Failure{Failure::Cause::bad_input, located(file, entry.line, error.what())};
    } catch (const LimitError& error) {
        budget.check();
        return Failure{Failure::Cause::limit, located(file, entry.line, error.what())};
    }
}

// Calls solve(entry, budget, progress). A lone puzzle has all threads and the progress bar to itself.
template <typename Answer, typename Solve>
void answer_each(const Puzzles& puzzles, const PuzzleSink<Answer>& sink, const Context& context, const Solve& solve) {
    const auto read = read_puzzles(puzzles, context);
    const Budget& whole = context.budget;
    Workers workers{whole};
    const Budget share = read.size() == 1 ? whole : whole.share(workers.count());
    const Progress progress = read.size() == 1 ? context.progress : ignore_progress;
    const auto solve_one = [&](const slither::Entry& entry, const Budget& budget) {
        return solve(entry, budget, progress);
    };
    workers.in_order(
        read.size(),
        [&](std::size_t task, unsigned) { return answer_or_failure<Answer>(read[task], share, solve_one); },
        [&](std::size_t task, const std::variant<Answer, Failure>& outcome) {
            if (const auto* failure = std::get_if<Failure>(&outcome)) sink.failure(*failure);
            if (const auto* answer = std::get_if<Answer>(&outcome)) {
                sink.answer(std::get<ReadPuzzle>(read[task]).entry, *answer, read.size() == 1 ? 0 : task + 1);
            }
            context.progress("answering", task + 1, read.size());
        });
}

}  // namespace unvex::commands
