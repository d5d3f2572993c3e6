#include <unvex/slither/setting/hint.hpp>

#include <algorithm>

#include <unvex/core/errors.hpp>
#include <unvex/slither/formats/names.hpp>
#include <unvex/slither/setting/rate.hpp>
#include <unvex/slither/setting/reasons.hpp>
#include <unvex/slither/solve.hpp>

namespace unvex::slither {
namespace {

std::optional<Hint> deduced_hint(const Puzzle& puzzle, const Marks& marks, Difficulty level) {
    Deducer deducer{puzzle.size};
    deducer.add_marks(marks);
    deducer.add_clues(puzzle);
    deducer.deduce(std::min(level, Difficulty::tricky));
    if (level == Difficulty::hard) deducer.make_shortest_trial();
    const Reasons reasons{deducer, puzzle, marks};
    for (std::size_t step = 0; step < deducer.steps().size(); ++step) {
        if (std::vector<Hint::NewMark> found = reasons.new_marks(step); !found.empty()) {
            return Hint{level, std::move(found), reasons.explain(step)};
        }
    }
    return std::nullopt;
}

std::optional<Hint> searched_hint(const Puzzle& puzzle, const Marks& marks, const Loop& solution,
                                  const Budget& budget) {
    const Marks shared = shared_marks(puzzle, solution, budget, marks);
    for (const Mark mark : {Mark::line, Mark::cross}) {
        for (unsigned edge = 0; edge < shared.size(); ++edge) {
            if (marks[edge] != Mark::unknown || shared[edge] != mark) continue;
            return Hint{
                std::nullopt, {{edge, mark}}, "no short deduction is left, but a search finds no solution otherwise"};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Hint> next_hint(const Puzzle& puzzle, const Marks& marks, const Loop& solution, const Budget& budget) {
    std::optional<Hint> hint;
    for (const Difficulty level : all_difficulties) {
        if (!hint) hint = deduced_hint(puzzle, marks, level);
    }
    if (!hint) return searched_hint(puzzle, marks, solution, budget);
    const Marks outline = outline_of(solution, puzzle.size);
    if (std::ranges::any_of(hint->marks, [&](Hint::NewMark found) { return outline[found.edge] != found.mark; })) {
        throw InternalError{"a hint disagrees with a solution"};
    }
    return hint;
}

}  // namespace unvex::slither
