#include <algorithm>
#include <ranges>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <unvex/slither/setting/ambiguity.hpp>
#include <unvex/slither/setting/hint.hpp>
#include <unvex/slither/setting/minimize.hpp>
#include <unvex/slither/setting/rate.hpp>
#include <unvex/slither/solve.hpp>

#include "baselines/lazy_cuts.hpp"
#include "reference.hpp"
#include "support/fixtures.hpp"
#include "support/slither_samples.hpp"

namespace unvex::testing {
namespace {

using namespace slither;

const Budget budget{.threads = 1, .deadline = {}};

Puzzle without(Puzzle puzzle, const Orbit& orbit) {
    for (const unsigned cell : orbit) puzzle.clues[cell] = no_clue;
    return puzzle;
}

RC_GTEST_PROP(SlitherGenerate, MakesUniquePuzzlesOfTheChosenKind, (std::uint64_t seed)) {
    Random random{seed};
    const auto level = static_cast<Difficulty>(between(0, 3, random));
    const auto symmetry = static_cast<Symmetry>(between(0, 5, random));
    const unsigned rows = between(5, 9, random);
    const Size size{
        rows, symmetry == Symmetry::quarter_turn || symmetry == Symmetry::diagonal ? rows : between(5, 9, random)};
    const auto [puzzle, solution] = generate(size, level, symmetry, random, budget);
    RC_ASSERT(baselines::count_with_lazy_cuts(puzzle, 2) == 1U);
    RC_ASSERT(rate(puzzle).difficulty == level);
    for (const Orbit& orbit : orbits_of(size, symmetry)) {
        const auto clues = std::ranges::count_if(orbit, [&](unsigned cell) { return puzzle.clues[cell] != no_clue; });
        RC_ASSERT(clues == 0 || clues == std::ssize(orbit));
        if (clues > 0) RC_ASSERT(Deducer{without(puzzle, orbit)}.deduce(level) != Deducer::State::solved);
    }
}

TEST(SlitherSymmetry, PairsTheRightCells) {
    EXPECT_EQ(orbits_of({2, 3}, Symmetry::half_turn), (std::vector<Orbit>{{0, 5}, {1, 4}, {2, 3}}));
    EXPECT_EQ(orbits_of({2, 3}, Symmetry::mirror), (std::vector<Orbit>{{0, 2}, {1}, {3, 5}, {4}}));
    EXPECT_EQ(orbits_of({2, 3}, Symmetry::two_mirrors), (std::vector<Orbit>{{0, 2, 3, 5}, {1, 4}}));
    EXPECT_EQ(orbits_of({3, 3}, Symmetry::quarter_turn), (std::vector<Orbit>{{0, 2, 6, 8}, {1, 3, 5, 7}, {4}}));
    EXPECT_EQ(orbits_of({2, 2}, Symmetry::diagonal), (std::vector<Orbit>{{0}, {1, 2}, {3}}));
}

RC_GTEST_PROP(SlitherMinimize, LeavesOneSolutionAndNoSpareClue, (std::uint64_t seed)) {
    Random random{seed};
    const Size size{between(2, 4, random), between(2, 5, random)};
    const Loop loop = random_loop(size, random);
    Puzzle puzzle = fully_clued(loop, size);
    RC_PRE(solutions_by_brute_force(puzzle).size() == 1U);
    std::vector<Orbit> orbits = orbits_of(size, random() % 2 == 0 ? Symmetry::none : Symmetry::half_turn);
    shuffle(orbits, random);
    drop_clues_by_search(puzzle, loop, orbits, budget);
    RC_ASSERT(solutions_by_brute_force(puzzle) == std::vector<Loop>{loop});
    for (const Orbit& orbit : orbits) {
        if (puzzle.clues[orbit[0]] != no_clue) RC_ASSERT(solutions_by_brute_force(without(puzzle, orbit)).size() > 1U);
    }
}

RC_GTEST_PROP(SlitherHints, LeadToTheSolutionWithinThePuzzlesRating, (std::uint64_t seed)) {
    Random random{seed};
    const Size size{between(4, 7, random), between(4, 7, random)};
    auto [puzzle, solution] =
        generate(size, static_cast<Difficulty>(between(0, 3, random)), Symmetry::none, random, budget);
    if (random() % 3 == 0) drop_clues_by_search(puzzle, solution, orbits_of(size, Symmetry::none), budget);
    Marks marks(size.edges());
    unsigned hardest = 0;
    while (const std::optional<Hint> hint = next_hint(puzzle, marks, solution, budget)) {
        RC_ASSERT(!hint->marks.empty() && !hint->reason.empty());
        hardest = std::max(hardest, hint->level ? static_cast<unsigned>(*hint->level) : 4U);
        for (const auto& [edge, mark] : hint->marks) RC_ASSERT(std::exchange(marks[edge], mark) == Mark::unknown);
    }
    RC_ASSERT(marks == outline_of(solution, size));
    const std::optional<Difficulty> rated = rate(puzzle).difficulty;
    if (rated) RC_ASSERT(hardest == static_cast<unsigned>(*rated));
}

TEST(SlitherHints, GiveTheirReasons) {
    const auto reason = [](const Puzzle& puzzle) {
        return next_hint(puzzle, Marks(puzzle.size.edges()), first_solutions(puzzle, 1, budget).front(), budget)
            .value_or(Hint{})
            .reason;
    };
    EXPECT_EQ(reason(puzzle_of(3, 3, "....0....")), "the 0 at r2c2 takes no line");
    EXPECT_THAT(reason(puzzle_of(3, 3, "3........")), HasSubstr("top left corner of r1c1"));
    EXPECT_THAT(reason(puzzle_of(4, 4, ".....33.........")), HasSubstr("the threes at r2c2 and r2c3"));
    EXPECT_THAT(reason(puzzle_of(4, 4, ".....3....3.....")), HasSubstr("the 3 at r3c3"));
}

RC_GTEST_PROP(SlitherAmbiguity, IsSettledByTheSuggestedClues, (std::uint64_t seed)) {
    Random random{seed};
    const Puzzle puzzle = clued_from_loop({4, 4}, 0.2 + fraction(random) / 3, random);
    const std::vector<Loop> loops = solutions_by_brute_force(puzzle);
    RC_PRE(loops.size() > 1U);
    const Settlement settlement = settle(puzzle, shared_marks(puzzle, loops[0], budget), budget);
    const auto one_would_do = [&](unsigned cell) {
        std::array<unsigned, no_clue> solutions{};
        for (const Loop& loop : loops) ++solutions[clue_under(loop, puzzle.size, cell)];
        return std::ranges::count(solutions, 1) > 0;
    };
    if (std::ranges::any_of(std::views::iota(0U, 16U), one_would_do)) RC_ASSERT(settlement.clues.size() == 1U);
    Puzzle settled = puzzle;
    for (const auto& [cell, clue] : settlement.clues) RC_ASSERT(std::exchange(settled.clues[cell], clue) == no_clue);
    if (!settlement.clues.empty()) {
        RC_ASSERT(solutions_by_brute_force(settled) == std::vector<Loop>{settlement.solution});
    }
}

}  // namespace
}  // namespace unvex::testing
