#include <set>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <unvex/core/errors.hpp>
#include <unvex/pc/formats/hydra_tree.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/pc/solver/solver.hpp>

#include "pc/reference.hpp"
#include "support/fixtures.hpp"
#include "support/pc_samples.hpp"

namespace unvex::pc {
namespace {

using testing::pc_table;

constexpr std::array methods{Solver::Method::fastest, Solver::Method::sweep, Solver::Method::descent};

// Small weights with ties, weights that rival a failure, and weights at both ends of the range.
Weights random_weights(Random& random) {
    const unsigned style = between(0, 3, random);
    Weights weights;
    for (unsigned bag = 0; bag < PieceSet::all().bits(); ++bag) {
        for (Cost& weight : weights.rows[bag]) {
            const std::array<Cost, 4> styles{random() % 4, random() % 50'000, random() % (Weights::failure + 1),
                                             random() % 3 == 0 ? 0 : Weights::failure};
            weight = styles[style];
        }
    }
    return weights;
}

// A random query in a random mode. It points into itself, so it stays where it is made.
struct Case {
    Case(std::uint64_t seed, unsigned least_placed, unsigned most_placed, unsigned most_hidden)
        : random{seed}, weights{random_weights(random)} {
        const bool two_line = between(0, 2, random) == 0;
        const Field field =
            testing::random_field(pc_table(), between(least_placed, most_placed, random), two_line, random);
        const unsigned taking_part = most_see - field.placed();
        const unsigned least = std::max(least_see, taking_part - std::min(taking_part, most_hidden));
        query = testing::dealt_query(field, between(least, std::min(most_see, taking_part + 1), random),
                                     between(1, 7, random), random);
        // The bag is not checked against the queue, so any pair must work.
        if (between(0, 3, random) == 0) query.bag = Bag{PieceSet{between(1, 127, random)}};
        query.two_line = two_line && field != Field::two_line_clear();
        if (between(0, 1, random) == 0) query.weights = &weights;
        RC_LOG() << fmt::format("field {} {} {} two-line {} weighted {}\n", field.hash(), letters_of(query.queue),
                                letters_of(query.bag), query.two_line, query.weights != nullptr);
    }

    [[nodiscard]] Budget random_budget() {
        const auto sets = testing::supported_instruction_sets();
        return {.threads = between(1, 2, random), .deadline = {}, .instructions = sets[random() % sets.size()]};
    }

    Random random;
    Weights weights;
    Query query;
};

std::uint64_t any_seed() {
    return *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
}

std::vector<std::pair<Move, Cost>> priced_moves(const Solution& solution) {
    std::vector<std::pair<Move, Cost>> priced;
    for (const FirstMove& first : solution.first_moves.value_or(std::vector<FirstMove>{})) {
        priced.emplace_back(first.move, first.cost);
    }
    return priced;
}

std::string tree_text(const Solution& solution) {
    return solution.tree ? hydra_tree_text(*solution.tree) : "no tree";
}

void compare_with_reference(Case& sample) {
    const Query& query = sample.query;
    reference::Solver expected{pc_table(), query};
    const auto expected_moves = expected.first_moves();
    const std::string expected_tree = expected.tree_data();
    for (const Solver::Method method : methods) {
        Solver solver{pc_table(), method};
        Workers workers{sample.random_budget()};
        RC_ASSERT(solver.solve(query, {}, workers).cost == expected.cost());
        if (query.weights == nullptr) RC_ASSERT(solver.is_certain(query, workers) == (expected.cost() == 0));
        RC_ASSERT(tree_text(solver.solve(query, {.tree = true}, workers)) == expected_tree);

        const Solution solution = solver.solve(query, {.best_move = true, .every_first_move = true}, workers);
        RC_ASSERT(priced_moves(solution) == expected_moves);
        RC_ASSERT(solution.best_move.has_value() == (expected.cost() < expected.cost_if_all_fail()));
        if (solution.best_move) {
            RC_ASSERT(std::ranges::count(expected_moves, std::pair{solution.best_move->move, expected.cost()}) == 1);
        }
    }
}

RC_GTEST_PROP(PcSolver, MatchesTheReferenceOnLateFields, ()) {
    Case sample{any_seed(), 5, 9, 9};
    compare_with_reference(sample);
}

RC_GTEST_PROP(PcSolver, MatchesTheReferenceOnMiddleFields, ()) {
    Case sample{any_seed(), 3, 4, 5};
    compare_with_reference(sample);
}

// The reference is too slow for early fields, but the sweep and the descent share little and check each other.
RC_GTEST_PROP(PcSolver, SweepMatchesDescentOnEarlyFields, ()) {
    Case sample{any_seed(), 2, 3, 7};
    const auto answer = [&](Solver::Method method) {
        Solver solver{pc_table(), method};
        Workers workers{sample.random_budget()};
        const Solution solution = solver.solve(sample.query, {.every_first_move = true, .tree = true}, workers);
        return std::tuple{priced_moves(solution), tree_text(solution), solver.is_certain(sample.query, workers)};
    };
    const auto by_descent = answer(Solver::Method::descent);
    RC_ASSERT(answer(Solver::Method::sweep) == by_descent);
    RC_ASSERT(answer(Solver::Method::fastest) == by_descent);
}

// With four hidden pieces from a bag of six or seven, the sweep packs two lanes into a byte.
RC_GTEST_PROP(PcSolver, PairedRowsMatchDescent, ()) {
    Random random{any_seed()};
    const unsigned placed = between(1, 3, random);
    Query query = testing::dealt_query(testing::random_field(pc_table(), placed, true, random), 7 - placed, 7, random);
    query.bag = Bag{PieceSet{PieceSet::all().bits() & ~(1U << between(3, 10, random))}};
    query.two_line = between(0, 1, random) == 0;
    const auto sets = testing::supported_instruction_sets();
    Workers workers{{.deadline = {}, .instructions = sets[random() % sets.size()]}};
    const auto moves_by = [&](Solver::Method method) {
        return priced_moves(Solver{pc_table(), method}.solve(query, {.every_first_move = true}, workers));
    };
    RC_ASSERT(moves_by(Solver::Method::sweep) == moves_by(Solver::Method::descent));
}

TEST(PcSolver, CertaintyAgreesWithTheCostFromTheEmptyField) {
    Random random{1};
    Solver solver{pc_table()};
    Workers workers{Budget{}};
    std::array<int, 2> verdicts{};
    for (unsigned round = 0; round < 42; ++round) {
        Query query = testing::dealt_query(Field{}, 2 + round % 6, 1 + round % 7, random);
        query.two_line = round % 4 == 0;
        const bool certain = solver.is_certain(query, workers);
        EXPECT_EQ(certain, solver.solve(query, {}, workers).cost == 0)
            << letters_of(query.queue) << ' ' << letters_of(query.bag);
        ++verdicts[certain ? 1 : 0];
    }
    EXPECT_THAT(verdicts, ::testing::Each(::testing::Gt(3)));
}

// From the empty field, the fastest method first tries a sweep of the most promising classes alone.
TEST(PcSolver, NarrowSweepsChangeNoAnswer) {
    Random random{6};
    Solver fastest{pc_table()};
    Solver complete{pc_table(), Solver::Method::sweep};
    Workers workers{Budget{}};
    for (unsigned round = 0; round < 60; ++round) {
        Weights weights;
        // Where few saves cost anything, the lower bound is often reached.
        for (auto& row : std::span{weights.rows}.first(PieceSet::all().bits())) {
            std::ranges::generate(row, [&] { return random() % 8 == 0 ? 1 : 0; });
        }
        Query query = testing::dealt_query(Field{}, between(6, 9, random), between(1, 7, random), random);
        query.two_line = round % 5 == 0;
        if (round % 2 == 0) query.weights = &weights;
        const Solution found = fastest.solve(query, {.best_move = true}, workers);
        const Solution expected = complete.solve(query, {.every_first_move = true}, workers);
        const FirstMove best = found.best_move.value_or(FirstMove{});
        EXPECT_EQ(found.cost, expected.cost) << round;
        EXPECT_THAT(priced_moves(expected), ::testing::Contains(std::pair{best.move, expected.cost})) << round;
    }
}

TEST(PcSolver, FirstClearIsTheSameOnEveryProcessorAndThreadCount) {
    const Query query{.field = {}, .queue = read_queue("IJLOSTZ"), .bag = {}};
    std::set<std::string> trees;
    for (const InstructionSet instructions : testing::supported_instruction_sets()) {
        for (const unsigned threads : {1U, 2U, 8U}) {
            Workers workers{{.threads = threads, .deadline = {}, .instructions = instructions}};
            const Solution solution = Solver{pc_table()}.solve(query, {.tree = true}, workers);
            EXPECT_EQ(solution.cost, 840 - 838);
            trees.insert(tree_text(solution));
        }
    }
    EXPECT_EQ(trees.size(), 1);
}

// When saving anything but T is as bad as failing, the cheapest play gives up clears that it could have had.
TEST(PcSolver, ReportsTheWinsOfTheWeightedStrategy) {
    Weights weights;
    for (unsigned bag = 0; bag < PieceSet::all().bits(); ++bag) {
        weights.rows[bag].fill(Weights::failure - 1);
        weights.rows[bag][id(Piece::T)] = 0;
    }
    Random random{5};
    Solver solver{pc_table()};
    Workers workers{Budget{}};
    int sacrifices = 0;
    for (int round = 0; round < 100; ++round) {
        Query query = testing::dealt_query(testing::random_field(pc_table(), 3, true, random), 4, 4, random);
        const auto wins = [&](Wanted wanted) {
            return solver.solve(query, wanted, workers).best_move.value_or(FirstMove{}).wins;
        };
        const std::uint32_t most_wins = wins({.best_move = true});
        query.weights = &weights;
        const Solution solution = solver.solve(query, {.every_first_move = true, .tree = true}, workers);
        if (!solution.best_move || !solution.first_moves) continue;
        // The tree's wins are counted by the checker.
        const auto same = std::ranges::find(*solution.first_moves, solution.best_move->move, &FirstMove::move);
        EXPECT_EQ(same->wins, solution.best_move->wins);
        EXPECT_LE(same->wins, most_wins);
        sacrifices += same->wins < most_wins ? 1 : 0;
    }
    EXPECT_GT(sacrifices, 0);
}

TEST(PcSolver, StopsAtItsLimitsAndThenAnswersAgain) {
    const Query query{.field = {}, .queue = read_queue("JTISO"), .bag = read_bag("LZ", {})};
    Solver solver{pc_table()};
    const auto cost_within = [&](const Budget& budget) {
        Workers workers{budget};
        return solver.solve(query, {}, workers).cost;
    };
    const std::atomic cancelled{true};
    EXPECT_THROW(cost_within({.deadline = Clock::now()}), LimitError);
    EXPECT_THROW(cost_within({.deadline = {}, .memory = megabyte}), LimitError);
    EXPECT_THROW(cost_within({.deadline = {}, .cancelled = &cancelled}), Interrupted);
    EXPECT_EQ(cost_within({}), 1680 - 1505);
}

}  // namespace
}  // namespace unvex::pc
