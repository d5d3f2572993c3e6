#include <unvex/commands/slither_setting.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <unvex/slither/formats/cells.hpp>
#include <unvex/slither/formats/names.hpp>
#include <unvex/slither/setting/generate.hpp>
#include <unvex/slither/setting/minimize.hpp>
#include <unvex/slither/solve.hpp>

namespace unvex::commands {
namespace {

using slither::Entry;
using slither::Loop;
using slither::Mark;
using slither::Marks;
using slither::Puzzle;

// Of marks that break no rule yet, but that no solution agrees with.
std::vector<std::string> mistakes_in(const Puzzle& puzzle, const Marks& marks, const Budget& budget) {
    const std::vector<Loop> loops = slither::first_solutions(puzzle, 1, budget);
    if (loops.empty()) return {"the puzzle has no solution"};
    const Marks shared = slither::shared_marks(puzzle, loops[0], budget);
    std::vector<std::string> mistakes;
    for (unsigned edge = 0; edge < marks.size(); ++edge) {
        if (marks[edge] == Mark::unknown || shared[edge] == Mark::unknown || marks[edge] == shared[edge]) continue;
        mistakes.push_back(fmt::format("{} is a line in {} solution", slither::edge_name(puzzle.size, edge),
                                       shared[edge] == Mark::line ? "every" : "no"));
    }
    if (mistakes.empty()) mistakes.emplace_back("no solution has all these marks together");
    return mistakes;
}

// Also gives a solution that completes unfinished marks.
VerifyAnswer verified(const Puzzle& puzzle, const Marks& marks, const Budget& budget, Loop& solution) {
    const slither::Review review = slither::review(puzzle, marks);
    VerifyAnswer answer;
    for (const slither::Fault& fault : review.faults) answer.faults.push_back(slither::describe(fault, puzzle));
    if (!answer.faults.empty()) return answer;
    if (review.finished) return {VerifyAnswer::Verdict::solved, {}};
    std::vector<Loop> loops = slither::first_solutions(puzzle, 1, budget, marks);
    if (loops.empty() && std::ranges::count(marks, Mark::cross) == std::ssize(marks)) {
        return {VerifyAnswer::Verdict::wrong, {"there is no loop"}};
    }
    if (loops.empty()) return {VerifyAnswer::Verdict::wrong, mistakes_in(puzzle, marks, budget)};
    solution = std::move(loops[0]);
    return {VerifyAnswer::Verdict::unfinished, {}};
}

MinimizeAnswer minimized(Puzzle puzzle, const MinimizeSettings& settings, const Budget& budget) {
    const std::vector<Loop> loops = slither::first_solutions(puzzle, 2, budget);
    if (loops.size() != 1) {
        throw InputError{fmt::format("this puzzle has {}, so no clue is redundant",
                                     loops.empty() ? "no solution" : "several solutions")};
    }
    const slither::Difficulty level = settings.difficulty.value_or(slither::Difficulty::hard);
    if (settings.difficulty && slither::Deducer{puzzle}.deduce(level) != slither::Deducer::State::solved) {
        throw InputError{"this puzzle is already harder than that difficulty"};
    }
    std::vector<slither::Orbit> orbits = slither::orbits_of(puzzle.size, settings.symmetry);
    Random random = random_stream(settings.seed, 0);
    shuffle(orbits, random);
    const bool minimal = until_stopped([&] {
        slither::drop_clues_by_deduction(puzzle, loops[0], orbits, level, budget);
        if (!settings.difficulty) slither::drop_clues_by_search(puzzle, loops[0], orbits, budget);
    });
    return {std::move(puzzle), minimal};
}

}  // namespace

void slither_generate(const GenerateRequest& request, const PuzzleSink<GenerateAnswer>& sink, const Context& context) {
    const slither::Size size = slither::read_size(request.size);
    const std::string_view difficulty = slither::difficulty_name(request.difficulty);
    Workers workers{context.budget};
    const auto make = [&](std::size_t task, unsigned) {
        Random random = random_stream(request.seed, task);
        return slither::generate(size, request.difficulty, request.symmetry, random, context.budget);
    };
    workers.in_order(request.count, make, [&](std::size_t task, slither::Generated made) {
        const Entry entry{.name = fmt::format("{}-{}-{}", difficulty, request.seed, task + 1),
                          .puzzle = std::move(made.puzzle)};
        sink.answer(entry, {std::move(made.solution), request.difficulty, request.seed},
                    request.count == 1 ? 0 : task + 1);
        context.progress("generating", task + 1, request.count);
    });
}

void slither_rate(const Puzzles& puzzles, const PuzzleSink<RateAnswer>& sink, const Context& context) {
    answer_each(puzzles, sink, context, [](const Entry& entry, const Budget& budget, const Progress&) {
        return RateAnswer{{slither::first_solutions(entry.puzzle, 2, budget)}, slither::rate(entry.puzzle)};
    });
}

void slither_minimize(const Puzzles& puzzles, const MinimizeSettings& settings, const PuzzleSink<MinimizeAnswer>& sink,
                      const Context& context) {
    answer_each(puzzles, sink, context, [&](const Entry& entry, const Budget& budget, const Progress&) {
        return minimized(entry.puzzle, settings, budget);
    });
}

void slither_ambiguity(const Puzzles& puzzles, const PuzzleSink<AmbiguityAnswer>& sink, const Context& context) {
    answer_each(puzzles, sink, context, [](const Entry& entry, const Budget& budget, const Progress&) {
        AmbiguityAnswer answer{{slither::first_solutions(entry.puzzle, 2, budget)}, {}, {}};
        if (answer.solved.loops.size() < 2) return answer;
        answer.shared = slither::shared_marks(entry.puzzle, answer.solved.loops[0], budget);
        answer.settlement = slither::settle(entry.puzzle, answer.shared, budget);
        return answer;
    });
}

std::string_view verdict_of(const VerifyAnswer& answer) {
    constexpr std::array<std::string_view, 3> verdicts{"solved", "unfinished", "wrong"};
    return verdicts[static_cast<std::size_t>(answer.verdict)];
}

void slither_verify(const Puzzles& puzzles, const PuzzleSink<VerifyAnswer>& sink, const Context& context) {
    answer_each(puzzles, sink, context, [](const Entry& entry, const Budget& budget, const Progress&) {
        if (entry.marks.empty()) {
            throw InputError{"this puzzle comes with no solution to check: name a file with one after it"};
        }
        Loop solution;
        return verified(entry.puzzle, entry.marks, budget, solution);
    });
}

void slither_hint(const Puzzles& puzzles, std::uint64_t steps, const PuzzleSink<HintAnswer>& sink,
                  const Context& context) {
    answer_each(puzzles, sink, context, [&](const Entry& entry, const Budget& budget, const Progress&) {
        HintAnswer answer{
            .check = {}, .hints = {}, .marks = entry.marks.empty() ? Marks(entry.puzzle.size.edges()) : entry.marks};
        Loop solution;
        answer.check = verified(entry.puzzle, answer.marks, budget, solution);
        while (answer.check.verdict == VerifyAnswer::Verdict::unfinished && answer.hints.size() < steps) {
            budget.check();
            std::optional<slither::Hint> hint = slither::next_hint(entry.puzzle, answer.marks, solution, budget);
            if (!hint) break;
            for (const auto& [edge, mark] : hint->marks) answer.marks[edge] = mark;
            answer.hints.push_back(std::move(*hint));
        }
        return answer;
    });
}

void slither_convert(const Puzzles& puzzles, slither::Format format, const PuzzleSink<ConvertAnswer>& sink,
                     const Context& context) {
    answer_each(puzzles, sink, context, [&](const Entry& entry, const Budget&, const Progress&) {
        return ConvertAnswer{slither::written(entry, format)};
    });
}

}  // namespace unvex::commands
