// Holds each method against brute force on small boards, and against CaDiCaL and the plug DP on larger ones.

#include <algorithm>
#include <map>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <unvex/core/errors.hpp>
#include <unvex/slither/check.hpp>
#include <unvex/slither/count/sweep.hpp>
#include <unvex/slither/flips.hpp>
#include <unvex/slither/search/search.hpp>
#include <unvex/slither/setting/rate.hpp>
#include <unvex/slither/solve.hpp>

#include "baselines/lazy_cuts.hpp"
#include "baselines/plug_dp.hpp"
#include "reference.hpp"
#include "support/fixtures.hpp"
#include "support/slither_samples.hpp"

namespace unvex::testing {
namespace {

using namespace slither;

const Budget budget{.threads = 1, .deadline = {}};

Size size_between(unsigned least, unsigned most, Random& random) {
    return {between(least, most, random), between(least, most, random)};
}

// Up to 5x5, with few enough solutions to list.
Puzzle small_board(std::uint64_t seed) {
    for (Random random{seed};;) {
        Puzzle puzzle = mixed_board(size_between(random() % 4 == 0 ? 1 : 3, 5, random), random);
        if (puzzle.size.cells() <= 16 + 2 * puzzle.clue_count()) return puzzle;
    }
}

std::vector<Loop> sorted(std::vector<Loop> loops) {
    std::ranges::sort(loops);
    return loops;
}

std::vector<Loop> searched(const Deducer& deducer, std::size_t limit = ~std::size_t{0}) {
    std::vector<Loop> loops;
    for (Search search{deducer, budget}; loops.size() < limit && search.find() == Search::Outcome::found;
         search.exclude_found()) {
        loops.push_back(search.loop());
    }
    return sorted(loops);
}

std::vector<Loop> swept(const Deducer& deducer, const Budget& limits = budget) {
    const Sweep sweep{deducer, {.keep_layers = true}, limits};
    std::vector<Loop> loops;
    while (loops.size() < sweep.count()) loops.push_back(sweep.solution(loops.size()));
    return sorted(loops);
}

Marks shared_by(const std::vector<Loop>& loops, Size size) {
    Marks shared = outline_of(loops.front(), size);
    for (const Loop& loop : loops) {
        std::ranges::transform(shared, outline_of(loop, size), shared.begin(),
                               [](Mark one, Mark other) { return one == other ? one : Mark::unknown; });
    }
    return shared;
}

bool says_no_more(const Marks& marks, const Marks& truth) {
    return std::ranges::equal(marks, truth,
                              [](Mark mark, Mark right) { return mark == Mark::unknown || mark == right; });
}

RC_GTEST_PROP(SlitherSearch, FindsEverySolutionOnce, (std::uint64_t seed)) {
    const Puzzle puzzle = small_board(seed);
    const std::vector<Loop> expected = solutions_by_brute_force(puzzle);
    Deducer deducer{puzzle};
    RC_ASSERT(searched(deducer) == expected);
    deducer.deduce(Difficulty::hard);
    RC_ASSERT(searched(deducer) == expected);
}

RC_GTEST_PROP(SlitherSweep, RanksEverySolutionOnce, (std::uint64_t seed)) {
    const Puzzle puzzle = small_board(seed);
    const std::vector<Loop> expected = solutions_by_brute_force(puzzle);
    Deducer deducer{puzzle};
    for (const InstructionSet instructions : supported_instruction_sets()) {
        RC_ASSERT(swept(deducer, {.threads = 1, .deadline = {}, .instructions = instructions}) == expected);
    }
    deducer.deduce(Difficulty::hard);
    RC_ASSERT(swept(deducer) == expected);
}

RC_GTEST_PROP(SlitherDeducer, DeducesOnlyWhatAllSolutionsShare, (std::uint64_t seed)) {
    const Puzzle puzzle = small_board(seed);
    const std::vector<Loop> expected = solutions_by_brute_force(puzzle);
    for (const Difficulty level : all_difficulties) {
        Deducer deducer{puzzle};
        const Deducer::State state = deducer.deduce(level);
        if (state == Deducer::State::contradictory) RC_ASSERT(expected.empty());
        if (state == Deducer::State::solved) RC_ASSERT(expected.size() == 1U);
        if (!expected.empty()) RC_ASSERT(says_no_more(deducer.marks(), shared_by(expected, puzzle.size)));
    }
}

RC_GTEST_PROP(SlitherQuestions, AgreeWithBruteForce, (std::uint64_t seed)) {
    const Puzzle puzzle = small_board(seed);
    const std::vector<Loop> expected = solutions_by_brute_force(puzzle);
    RC_ASSERT(count_exactly(puzzle, budget) == expected.size());
    for (const std::size_t cap : {1U, 2U, 6U, 100U, 5000U}) {
        RC_ASSERT(count_up_to(puzzle, cap, budget) == std::min(cap, expected.size()));
    }
    std::vector<Loop> listed;
    list_solutions(puzzle, largest_cap, budget, [&](const Loop& loop) { listed.push_back(loop); });
    RC_ASSERT(sorted(listed) == expected);
    if (!expected.empty()) RC_ASSERT(shared_marks(puzzle, expected.back(), budget) == shared_by(expected, puzzle.size));
}

RC_GTEST_PROP(SlitherQuestions, KeepToTheGivenMarks, (std::uint64_t seed)) {
    const Puzzle puzzle = small_board(seed);
    Random random{seed};
    Marks marks(puzzle.size.edges());
    for (unsigned count = 0; count < 3; ++count) {
        marks[random() % marks.size()] = random() % 2 == 0 ? Mark::line : Mark::cross;
    }
    std::vector<Loop> expected = solutions_by_brute_force(puzzle);
    std::erase_if(expected, [&](const Loop& loop) { return !says_no_more(marks, outline_of(loop, puzzle.size)); });
    RC_ASSERT(sorted(first_solutions(puzzle, 1'000'000, budget, marks)) == expected);
    if (!expected.empty()) {
        RC_ASSERT(shared_marks(puzzle, expected.back(), budget, marks) == shared_by(expected, puzzle.size));
    }
}

RC_GTEST_PROP(SlitherQuestions, AgreeWithCadicalOnEveryCap, (std::uint64_t seed)) {
    Random random{seed};
    const Size size = size_between(6, 18, random);
    Puzzle puzzle = random() % 2 == 0 ? mixed_board(size, random)
                                      : generate(size, Difficulty::normal, Symmetry::none, random, budget).puzzle;
    for (unsigned drop = between(0, 4, random); drop > 0; --drop) puzzle.clues[random() % size.cells()] = no_clue;
    const unsigned expected = baselines::count_with_lazy_cuts(puzzle, 6);
    for (unsigned cap = 1; cap <= 6; ++cap) RC_ASSERT(count_up_to(puzzle, cap, budget) == std::min(cap, expected));
    RC_ASSERT(searched(Deducer{puzzle}, 6).size() == expected);
    if (expected < 6) RC_ASSERT(count_exactly(puzzle, budget) == expected);
}

RC_GTEST_PROP(SlitherSweep, AgreesWithThePlugDpAndWithItselfWhenTurned, (std::uint64_t seed)) {
    Random random{seed};
    const Puzzle puzzle = mixed_board({between(6, 24, random), between(2, 8, random)}, random);
    Puzzle mirrored = puzzle;
    for (unsigned cell = 0; cell < puzzle.size.cells(); ++cell) {
        const unsigned col = cell % puzzle.size.cols;
        mirrored.clues[cell] = puzzle.clues[cell - col + puzzle.size.cols - 1 - col];
    }
    const mpz_class count = Sweep{Deducer{puzzle}, {}, budget}.count();
    RC_ASSERT(count_exactly(mirrored, budget) == count);
    RC_ASSERT(baselines::count_with_plug_dp(puzzle) == std::min<mpz_class>(count, 6));
    for (const std::uint64_t cap : {std::uint64_t{3}, largest_cap}) {
        const Sweep capped{Deducer{puzzle}, {.cap = cap, .keep_layers = true}, budget};
        RC_ASSERT(capped.count() == std::min<mpz_class>(count, cap));
        if (count > 0) check_solution(puzzle, capped.solution(capped.count() - 1));
    }
}

RC_GTEST_PROP(SlitherFlips, NeverPromiseMoreSolutionsThanThereAre, (std::uint64_t seed)) {
    Random random{seed};
    const Puzzle puzzle = clued_from_loop(size_between(1, 6, random), fraction(random) / 2, random);
    const mpz_class promised = mpz_class{1} << independent_flips(puzzle, first_solutions(puzzle, 1, budget).front());
    RC_ASSERT(promised <= count_exactly(puzzle, budget));
}

TEST(SlitherSearch, ExcludesSmallLoopsOnALargeBlankBoard) {
    const std::vector<Loop> loops = searched(Deducer{Puzzle::blank({1, 40})});
    EXPECT_EQ(loops.size(), 40 * 41 / 2);
    EXPECT_EQ(std::ranges::adjacent_find(loops), loops.end());
}

TEST(SlitherSweep, CountsBlankBoardsAsPublished) {
    const std::map<unsigned, std::string> a140517{{1, "1"},
                                                  {2, "13"},
                                                  {4, "9349"},
                                                  {7, "603841648931"},
                                                  {9, "27359264067916806101"},
                                                  {12, "36954917962039884953387868334644457"},
                                                  {14, "120285789340533859558405124213592877516931371715"}};
    for (const InstructionSet instructions : supported_instruction_sets()) {
        for (const auto& [side, count] : a140517) {
            EXPECT_EQ(
                count_exactly(Puzzle::blank({side, side}), {.threads = 2, .deadline = {}, .instructions = instructions})
                    .get_str(),
                count);
        }
    }
    EXPECT_EQ(count_exactly(Puzzle::blank({1, 1000}), budget), 1000 * 1001 / 2);
    EXPECT_EQ(count_exactly(Puzzle::blank({500, 5}), budget), count_exactly(Puzzle::blank({5, 500}), budget));
}

TEST(SlitherSweep, RefusesAFrontierThatDoesNotFit) {
    EXPECT_THROW(static_cast<void>(
                     count_exactly(Puzzle::blank({15, 15}), {.threads = 1, .deadline = {}, .memory = 8 * megabyte})),
                 LimitError);
    EXPECT_THROW(static_cast<void>(
                     count_exactly(Puzzle::blank({100, 100}), {.threads = 1, .deadline = {}, .memory = 64 * megabyte})),
                 LimitError);
}

TEST(SlitherQuestions, CountWideBoardsThatAreNearlySettled) {
    for (const unsigned side : {40U, 130U}) {
        Random random{side};
        const Puzzle puzzle = clued_from_loop({side, side}, side == 40 ? 0.7 : 0.88, random);
        const std::size_t listed = first_solutions(puzzle, 20'000, budget).size();
        ASSERT_GT(listed, 1);
        ASSERT_LT(listed, 20'000);
        EXPECT_EQ(count_exactly(puzzle, budget), listed);
    }
}

TEST(SlitherQuestions, SolveLargeBoardsWithFewClues) {
    Random random{1};
    for (const double share : {0.0, 0.1, 0.3, 0.5}) {
        EXPECT_EQ(first_solutions(clued_from_loop({100, 100}, share, random), 2, budget).size(), 2);
    }
}

TEST(SlitherQuestions, SampleEverySolutionEquallyOften) {
    const Puzzle puzzle = puzzle_of(3, 4, "2.....2.....");
    const std::vector<Loop> solutions = solutions_by_brute_force(puzzle);
    constexpr double expected = 200;
    std::map<Loop, double> draws;
    sample_solutions(puzzle, solutions.size() * static_cast<std::size_t>(expected), 1, budget,
                     [&](const Loop& loop) { ++draws[loop]; });
    ASSERT_EQ(draws.size(), solutions.size());
    double chi_squared = 0;
    for (const auto& [loop, count] : draws) chi_squared += (count - expected) * (count - expected) / expected;
    const auto freedom = static_cast<double>(solutions.size() - 1);
    EXPECT_NEAR(chi_squared, freedom, 4 * std::sqrt(2 * freedom));
}

TEST(SlitherCheck, AcceptsExactlyTheSolutions) {
    const Puzzle puzzle = puzzle_of(3, 4, ".2........3.");
    const std::vector<Loop> solutions = solutions_by_brute_force(puzzle);
    for (unsigned cells = 0; cells < 1U << 12; ++cells) {
        Loop loop(12);
        for (unsigned cell = 0; cell < 12; ++cell) loop[cell] = cells >> cell & 1;
        if (std::ranges::binary_search(solutions, loop)) {
            EXPECT_NO_THROW(check_solution(puzzle, loop));
        } else {
            EXPECT_THROW(check_solution(puzzle, loop), CheckFailure);
        }
    }
}

// Deductions settle most of these grids alone, so the search and the sweep also get a share of them bare.
TEST(SlitherQuestions, DISABLED_AgreeWithBruteForceOnEvery3x3Grid) {
    Puzzle puzzle = Puzzle::blank({3, 3});
    for (unsigned code = 0; code < 10'077'696; ++code) {
        for (unsigned cell = 0, rest = code; cell < 9; ++cell, rest /= 6) {
            puzzle.clues[cell] = static_cast<Clue>(rest % 6);
        }
        const std::vector<Loop> expected = solutions_by_brute_force(puzzle);
        ASSERT_EQ(count_exactly(puzzle, budget), expected.size()) << letters_of(puzzle);
        ASSERT_EQ(count_up_to(puzzle, 6, budget), std::min<std::size_t>(6, expected.size())) << letters_of(puzzle);
        if (expected.empty() && code % 101 != 0) continue;
        ASSERT_EQ(searched(Deducer{puzzle}), expected) << letters_of(puzzle);
        ASSERT_EQ(swept(Deducer{puzzle}), expected) << letters_of(puzzle);
    }
}

}  // namespace
}  // namespace unvex::testing
