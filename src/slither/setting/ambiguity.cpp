#include <unvex/slither/setting/ambiguity.hpp>

#include <algorithm>
#include <set>

#include <unvex/core/random.hpp>
#include <unvex/slither/setting/minimize.hpp>
#include <unvex/slither/solve.hpp>

namespace unvex::slither {
namespace {

// These steer effort only.
constexpr unsigned loops_to_try = 64;
constexpr std::uint64_t work_per_cell = 200;
// A puzzle that needs more clues than this for one of its loops is unlikely to need only one for another.
constexpr std::size_t nearly_settled = 12;

// A clue anywhere else would hold in all solutions or in none.
std::vector<unsigned> doubtful_cells(const Puzzle& puzzle, const Marks& shared) {
    std::vector<unsigned> cells;
    for (unsigned cell = 0; cell < puzzle.size.cells(); ++cell) {
        const auto is_open = [&](unsigned side) { return shared[side] == Mark::unknown; };
        if (puzzle.clues[cell] == no_clue && std::ranges::any_of(puzzle.size.sides_of(cell), is_open)) {
            cells.push_back(cell);
        }
    }
    return cells;
}

// For each clue of each cell, the solutions that are known to meet it.
class Witnesses {
public:
    Witnesses(Size size, std::span<const unsigned> cells) : size_{size}, cells_{cells}, counts_(size.cells()) {}

    void add(const Loop& solution) {
        if (!seen_.insert(solution).second) return;
        for (const unsigned cell : cells_) ++counts_[cell][clue_under(solution, size_, cell)];
    }

    [[nodiscard]] unsigned of(unsigned cell, Clue clue) const { return counts_[cell][clue]; }

private:
    Size size_;
    std::span<const unsigned> cells_;
    std::set<Loop> seen_;
    std::vector<std::array<unsigned, no_clue>> counts_;
};

// Sound: a clue that two known solutions meet leaves at least two. If all are known, one that none meets leaves none.
Settlement settle_with_one(Puzzle puzzle, std::span<const unsigned> cells, const Marks& shared,
                           std::span<const Loop> known, const Budget& budget) {
    Witnesses witnesses{puzzle.size, cells};
    for (const Loop& loop : known) witnesses.add(loop);
    const bool knows_all = known.size() < loops_to_try;
    for (const unsigned cell : cells) {
        for (Clue clue = 0; clue < no_clue; ++clue) {
            if (witnesses.of(cell, clue) >= 2 || (knows_all && witnesses.of(cell, clue) == 0)) continue;
            puzzle.clues[cell] = clue;
            std::vector<Loop> loops = first_solutions(puzzle, 2, budget, shared);
            if (loops.size() == 1) return {{{cell, clue}}, std::move(loops[0])};
            for (const Loop& loop : loops) witnesses.add(loop);
        }
        puzzle.clues[cell] = no_clue;
    }
    return {};
}

Settlement settle_on(const Loop& loop, Puzzle puzzle, std::span<const unsigned> cells, const Budget& budget) {
    std::vector<Orbit> added;
    for (const unsigned cell : cells) {
        puzzle.clues[cell] = clue_under(loop, puzzle.size, cell);
        added.push_back({cell});
    }
    if (count_up_to(puzzle, 2, budget) != 1) return {};
    Random random = random_stream(0, 0);
    shuffle(added, random);
    drop_clues_by_deduction(puzzle, loop, added, Difficulty::hard, budget);
    drop_clues_by_search(puzzle, loop, added, budget, work_per_cell * puzzle.size.cells());
    Settlement settlement{{}, loop};
    for (const unsigned cell : cells) {
        if (puzzle.clues[cell] != no_clue) settlement.clues.push_back({cell, puzzle.clues[cell]});
    }
    return settlement;
}

}  // namespace

Settlement settle(const Puzzle& puzzle, const Marks& shared, const Budget& budget) {
    const std::vector<unsigned> cells = doubtful_cells(puzzle, shared);
    Settlement several;
    const std::vector<Loop> loops = first_solutions(puzzle, loops_to_try, budget, shared);
    for (const Loop& loop : loops) {
        several = settle_on(loop, puzzle, cells, budget);
        if (!several.clues.empty()) break;
    }
    if (several.clues.size() == 1 || several.clues.size() > nearly_settled) return several;
    const Settlement one = settle_with_one(puzzle, cells, shared, loops, budget);
    return one.clues.empty() ? several : one;
}

}  // namespace unvex::slither
