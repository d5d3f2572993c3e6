#include <unvex/slither/setting/minimize.hpp>

#include <algorithm>
#include <deque>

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
    // The deducer has all clues but those of the orbits.
    Halving(Puzzle& puzzle, const Deducer& deducer, Difficulty level, const Budget& budget)
        : puzzle_{puzzle}, level_{level}, budget_{budget}, deducers_{deducer} {}

    void drop(std::span<const Orbit> orbits, std::size_t depth = 0) {
        budget_.check();
        Deducer& without = deducers_[depth];
        if (without.deduce(level_) == Deducer::State::solved) return erase_clues(puzzle_, orbits);
        if (orbits.size() <= 1) return;
        without.forget_steps();
        const std::span<const Orbit> first = orbits.first(orbits.size() / 2);
        const std::span<const Orbit> second = orbits.subspan(first.size());
        if (deducers_.size() == depth + 1) deducers_.emplace_back(puzzle_.size);
        deducers_[depth + 1] = without;
        add_clues(deducers_[depth + 1], second);
        drop(first, depth + 1);
        add_clues(without, first);
        drop(second, depth);
    }

private:
    void add_clues(Deducer& deducer, std::span<const Orbit> orbits) const {
        for (const Orbit& orbit : orbits) {
            for (const unsigned cell : orbit) deducer.add_clue(cell, puzzle_.clues[cell]);
        }
    }

    Puzzle& puzzle_;
    Difficulty level_;
    const Budget& budget_;
    // One for each depth, so that a copy needs no new memory.
    std::deque<Deducer> deducers_;
};

}  // namespace

void drop_clues_by_deduction(Puzzle& puzzle, const Loop& solution, std::span<const Orbit> orbits, Difficulty level,
                             const Budget& budget) {
    if (Deducer{puzzle}.deduce(level) != Deducer::State::solved) return;
    Puzzle fixed = puzzle;
    erase_clues(fixed, orbits);
    const Marks outline = outline_of(solution, puzzle.size);
    Deducer deducer{fixed};
    deducer.expect(outline);
    std::vector<Orbit> clued;
    const auto has_clue = [&](unsigned cell) { return puzzle.clues[cell] != no_clue; };
    std::ranges::copy_if(orbits, std::back_inserter(clued),
                         [&](const Orbit& orbit) { return std::ranges::any_of(orbit, has_clue); });
    Halving{puzzle, deducer, level, budget}.drop(clued);
}

// Sound: a solution that met the dropped clues would solve the whole puzzle, so a second one must break one of them.
void drop_clues_by_search(Puzzle& puzzle, const Loop& solution, std::span<const Orbit> orbits, const Budget& budget,
                          std::uint64_t work_limit) {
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
