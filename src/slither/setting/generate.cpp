#include <unvex/slither/setting/generate.hpp>

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>
#include <unvex/slither/check.hpp>
#include <unvex/slither/flips.hpp>
#include <unvex/slither/setting/minimize.hpp>
#include <unvex/slither/setting/rate.hpp>

namespace unvex::slither {
namespace {

constexpr unsigned most_attempts = 3000;
constexpr unsigned most_repairs = 200;

// The chance of a flip that shortens the loop, at first and where the deductions need more zeros to go on.
constexpr double winding = 0.2;
constexpr double slack = 0.8;

// A tree of cells, which branches until there is no room.
Loop random_tree(Size size, Random& random) {
    Loop loop(size.cells());
    std::vector<unsigned> buds;
    const auto grow = [&](unsigned cell) {
        loop[cell] = 1;
        if (cell >= size.cols) buds.push_back(cell - size.cols);
        if (cell + size.cols < size.cells()) buds.push_back(cell + size.cols);
        if (cell % size.cols > 0) buds.push_back(cell - 1);
        if (cell % size.cols + 1 < size.cols) buds.push_back(cell + 1);
    };
    grow(between(0, size.cells() - 1, random));
    while (!buds.empty()) {
        // Mostly a recent bud, or the branches would all point away from the root.
        const std::size_t choices = std::min<std::size_t>(buds.size(), random() % 16 == 0 ? buds.size() : 4);
        std::swap(buds.back(), buds[buds.size() - 1 - random() % choices]);
        const unsigned cell = buds.back();
        buds.pop_back();
        if (loop[cell] == 0 && clue_under(loop, size, cell) == 1 && can_flip(loop, size, cell)) grow(cell);
    }
    return loop;
}

void stir(Loop& loop, Size size, std::span<const unsigned> cells, unsigned rounds, double shortening, Random& random) {
    for (std::size_t step = 0; step < rounds * cells.size(); ++step) {
        const unsigned cell = cells[random() % cells.size()];
        if (can_flip(loop, size, cell) && (clue_under(loop, size, cell) < 3 || fraction(random) < shortening)) {
            loop[cell] ^= 1;
        }
    }
}

// Changes the loop where the deductions get stuck even with every clue. Returns whether they get through.
bool make_solvable(Loop& loop, Size size, Difficulty level, Random& random, const Budget& budget) {
    for (unsigned repair = 0; repair < most_repairs; ++repair) {
        budget.check();
        Deducer deducer{fully_clued(loop, size)};
        if (deducer.deduce(level) == Deducer::State::solved) return true;
        std::vector<unsigned> stuck;
        deducer.lattice().for_each_cell([&](Place cell, unsigned number) {
            if (!std::has_single_bit(deducer.patterns_at(cell))) stuck.push_back(number);
        });
        stir(loop, size, stuck, 1, slack, random);
    }
    return false;
}

}  // namespace

Loop random_loop(Size size, Random& random) {
    Loop loop = random_tree(size, random);
    std::vector<unsigned> cells(size.cells());
    std::iota(cells.begin(), cells.end(), 0);
    stir(loop, size, cells, 8, winding, random);
    return loop;
}

Puzzle fully_clued(const Loop& loop, Size size) {
    Puzzle puzzle = Puzzle::blank(size);
    for (unsigned cell = 0; cell < size.cells(); ++cell) puzzle.clues[cell] = clue_under(loop, size, cell);
    return puzzle;
}

Generated generate(Size size, Difficulty difficulty, Symmetry symmetry, Random& random, const Budget& budget) {
    std::vector<Orbit> orbits = orbits_of(size, symmetry);
    for (unsigned attempt = 0; attempt < most_attempts; attempt += 1 + std::min(size.cells() / 64, 100U)) {
        Loop loop = random_loop(size, random);
        if (!make_solvable(loop, size, std::min(difficulty, Difficulty::normal), random, budget)) continue;
        Puzzle puzzle = fully_clued(loop, size);
        shuffle(orbits, random);
        // Trials are slow, so the clues that simpler deductions can spare go first.
        if (difficulty == Difficulty::hard) drop_clues_by_deduction(puzzle, loop, orbits, Difficulty::normal, budget);
        drop_clues_by_deduction(puzzle, loop, orbits, difficulty, budget);
        // Rating it afresh also proves again that the solution is the only one.
        if (rate(puzzle).difficulty != difficulty) continue;
        check_solution(puzzle, loop);
        return {std::move(puzzle), std::move(loop)};
    }
    throw InputError{
        fmt::format("found no puzzle of this difficulty on a board of {}x{}: try another size or difficulty", size.rows,
                    size.cols)};
}

}  // namespace unvex::slither
