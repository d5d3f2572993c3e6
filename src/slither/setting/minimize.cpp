#include <unvex/slither/setting/minimize.hpp>

#include <algorithm>

namespace unvex::slither {
namespace {

void erase_clues(Puzzle& puzzle, std::span<const Orbit> orbits) {
    for (const Orbit& orbit : orbits) {
        for (const unsigned cell : orbit) puzzle.clues[cell] = no_clue;
    }
}

// The test for an orbit needs the clues that were kept before it and all after it. Deductions cannot be taken back when
// a clue goes, but halving the orbits lets neighbouring tests share the deductions from the clues that they share.
class Halving {
public:
    Halving(Puzzle& puzzle, Difficulty level, const Budget& budget) : puzzle_{puzzle}, level_{level}, budget_{budget} {}

    // `without` has all clues but those of these orbits.
    void drop(Deducer without, std::span<const Orbit> orbits) {
        budget_.check();
        if (without.deduce(level_) == Deducer::State::solved) return erase_clues(puzzle_, orbits);
        if (orbits.size() <= 1) return;
        without.forget_steps();
        const std::span<const Orbit> first = orbits.first(orbits.size() / 2);
        const std::span<const Orbit> second = orbits.subspan(first.size());
        drop(with_clues(without, second), first);
        drop(with_clues(std::move(without), first), second);
    }

private:
    [[nodiscard]] Deducer with_clues(Deducer deducer, std::span<const Orbit> orbits) const {
        for (const Orbit& orbit : orbits) {
            for (const unsigned cell : orbit) deducer.add_clue(cell, puzzle_.clues[cell]);
        }
        return deducer;
    }

    Puzzle& puzzle_;
    Difficulty level_;
    const Budget& budget_;
};

}  // namespace

void drop_clues_by_deduction(Puzzle& puzzle, const Loop& solution, std::span<const Orbit> orbits, Difficulty level, const Budget& budget) {
    if (Deducer{puzzle}.deduce(level) != Deducer::State::solved) return;
    Puzzle fixed = puzzle;
    erase_clues(fixed, orbits);
    const Marks outline = outline_of(solution, puzzle.size);
    Deducer deducer{fixed};
    deducer.expect(outline);
    Halving{puzzle, level, budget}.drop(std::move(deducer), orbits);
}

// Sound: a solution that met the dropped clues would solve the whole puzzle, so a second one must break one of them.
void drop_clues_by_search(Puzzle& puzzle, const Loop& solution, std::span<const Orbit> orbits, const Budget& budget, std::uint64_t work_limit) {
    for (const Orbit& orbit : orbits) {
        Puzzle without = puzzle;
        erase_clues(without, {&orbit, 1});
        const auto holds_anyway = [&](unsigned cell) {
            if (puzzle.clues[cell] == no_clue) return true;
            budget.check();
            Deducer deducer{without};
            deducer.restrict_cell(cell, all_but(with_clue[puzzle.clues[cell]]));
            if (deducer.deduce(Difficulty::normal) == Deducer::State::contradictory) return true;
            Search search{deducer, budget};
            search.prefer(solution);
            search.start_near(cell);
            return search.find(work_limit) == Search::Outcome::exhausted;
        };
        if (std::ranges::all_of(orbit, holds_anyway)) puzzle = std::move(without);
    }
}

}  // namespace unvex::slither
