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

// Whether a puzzle that has lost the clue of a cell has a solution that breaks it.
class Breaking {
public:
    Breaking(const Loop& solution, Size size, std::uint64_t work_limit)
        : solution_{solution}, outline_{outline_of(solution, size)}, work_limit_{work_limit} {}

    // True as well if deciding takes too long.
    [[nodiscard]] bool is_possible(const Puzzle& without, unsigned cell, Clue clue, const Budget& budget) const {
        budget.check();
        Deducer deducer{without};
        deducer.restrict_cell(cell, all_but(with_clue[clue]));
        if (deducer.deduce(Difficulty::normal) == Deducer::State::contradictory) return false;
        // Most second solutions differ from the first only nearby, and are found far sooner with the rest held fixed.
        for (unsigned reach = 3; reach < std::max(without.size.rows, without.size.cols); reach *= 2) {
            Deducer nearby = deducer;
            nearby.add_marks(outline_beyond(without.size, cell, reach));
            const std::uint64_t work = std::min(work_limit_, work_for_window * reach * reach);
            if (search(nearby, cell, work, budget) == Search::Outcome::found) return true;
        }
        return search(deducer, cell, work_limit_, budget) != Search::Outcome::exhausted;
    }

private:
    // Times the square of its reach. It steers effort only.
    static constexpr std::uint64_t work_for_window = 2000;

    [[nodiscard]] Marks outline_beyond(Size size, unsigned cell, unsigned reach) const {
        const auto first = [&](unsigned line) { return std::max(line, reach) - reach; };
        const unsigned own_row = cell / size.cols;
        const unsigned own_col = cell % size.cols;
        Marks marks = outline_;
        for (unsigned row = first(own_row); row < std::min(own_row + reach + 1, size.rows); ++row) {
            for (unsigned col = first(own_col); col < std::min(own_col + reach + 1, size.cols); ++col) {
                for (const unsigned side : size.sides_of(size.cell(row, col))) marks[side] = Mark::unknown;
            }
        }
        return marks;
    }

    Search::Outcome search(Deducer& deducer, unsigned cell, std::uint64_t work_limit, const Budget& budget) const {
        if (deducer.deduce(Difficulty::normal) == Deducer::State::contradictory) return Search::Outcome::exhausted;
        Search search{deducer, budget};
        search.prefer(solution_);
        search.start_near(cell);
        return search.find(work_limit);
    }

    const Loop& solution_;
    Marks outline_;
    std::uint64_t work_limit_;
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
    const Breaking breaking{solution, puzzle.size, work_limit};
    for (const Orbit& orbit : orbits) {
        Puzzle without = puzzle;
        erase_clues(without, {&orbit, 1});
        const auto is_needed = [&](unsigned cell) {
            return puzzle.clues[cell] != no_clue && breaking.is_possible(without, cell, puzzle.clues[cell], budget);
        };
        if (std::ranges::none_of(orbit, is_needed)) puzzle = std::move(without);
    }
}

}  // namespace unvex::slither
