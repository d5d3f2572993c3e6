#include <unvex/commands/slither_solve.hpp>

#include <unvex/slither/solve.hpp>

namespace unvex::commands {
namespace {

using slither::Entry;

// Calls produce(puzzle, budget, loop sink) for each puzzle.
template <typename Produce>
void stream_each(const Puzzles& puzzles, const PuzzleSink<OneSolution>& sink, const Context& context,
                 const Produce& produce) {
    const auto read = read_puzzles(puzzles, context);
    const Budget& whole = context.budget;
    for (std::size_t index = 0; index < read.size(); ++index) {
        const auto outcome =
            answer_or_failure<std::uint64_t>(read[index], whole, [&](const Entry& entry, const Budget& budget) {
                std::uint64_t given = 0;
                produce(entry.puzzle, budget, [&](const slither::Loop& loop) {
                    sink.answer(entry, {loop, ++given}, read.size() == 1 ? 0 : index + 1);
                });
                if (given == 0) context.notify(entry.name + " has no solution");
                return given;
            });
        if (const auto* failure = std::get_if<Failure>(&outcome)) sink.failure(*failure);
    }
}

}  // namespace

void slither_count(const Puzzles& puzzles, std::optional<std::uint64_t> cap, const PuzzleSink<CountAnswer>& sink,
                   const Context& context) {
    answer_each(puzzles, sink, context,
                [&](const Entry& entry, const Budget& budget, const Progress& progress) -> CountAnswer {
                    if (!cap) return {slither::count_exactly(entry.puzzle, budget, progress).get_str()};
                    const std::uint64_t count = slither::count_up_to(entry.puzzle, *cap, budget);
                    return {std::to_string(count), count == *cap};
                });
}

std::string_view verdict_of(const SolveAnswer& answer) {
    constexpr std::array<std::string_view, 3> verdicts{"none", "unique", "multiple"};
    return verdicts.at(answer.loops.size());
}

void slither_solve(const Puzzles& puzzles, const PuzzleSink<SolveAnswer>& sink, const Context& context) {
    answer_each(puzzles, sink, context, [](const Entry& entry, const Budget& budget, const Progress&) {
        return SolveAnswer{slither::first_solutions(entry.puzzle, 2, budget)};
    });
}

void slither_list(const Puzzles& puzzles, std::optional<std::uint64_t> limit, const PuzzleSink<OneSolution>& sink,
                  const Context& context) {
    stream_each(puzzles, sink, context,
                [&](const slither::Puzzle& puzzle, const Budget& budget, const slither::LoopSink& give) {
                    slither::list_solutions(puzzle, limit.value_or(slither::largest_cap), budget, give);
                });
}

void slither_sample(const Puzzles& puzzles, std::uint64_t draws, std::uint64_t seed,
                    const PuzzleSink<OneSolution>& sink, const Context& context) {
    stream_each(puzzles, sink, context,
                [&](const slither::Puzzle& puzzle, const Budget& budget, const slither::LoopSink& give) {
                    slither::sample_solutions(puzzle, draws, seed, budget, give);
                });
}

}  // namespace unvex::commands
