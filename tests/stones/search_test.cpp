#include <algorithm>
#include <numeric>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <unvex/commands/stones_checkpoint.hpp>
#include <unvex/commands/stones_search.hpp>
#include <unvex/core/random.hpp>
#include <unvex/stones/check.hpp>
#include <unvex/stones/hunt/hunt.hpp>
#include <unvex/stones/prove/prove.hpp>
#include <unvex/stones/score.hpp>

#include "reference.hpp"
#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

using namespace stones;

const Budget budget{.threads = 1, .deadline = {}};

// Ones near each other, or now and then very far apart.
Board random_placement(unsigned ones, Random& random) {
    Board board{{{-1'000'000'000'000, 7}}, {}};
    while (board.ones.size() < ones) {
        const std::int64_t reach = board.ones.size() == 1 ? 2 : 4;
        const auto step = [&] { return std::int64_t{between(0, 2 * static_cast<unsigned>(reach), random)} - reach; };
        const Cell one = board.ones[random() % board.ones.size()] +
                         Cell{step(), random() % 12 == 0 ? std::int64_t{1} << 32 : step()};
        if (std::ranges::count(board.ones, one) == 0) board.ones.push_back(one);
    }
    return board;
}

PlayedOut swarmed(const Board& position, unsigned spare_ones, Swarm::Lanes lanes, bool pruning,
                  InstructionSet instructions) {
    PlayedOut result;
    const auto keep = [&](Board board) {
        std::ranges::sort(board.ones);
        if (!result.best.empty() && board.score() > result.best.begin()->score()) result.best.clear();
        result.best.insert(std::move(board));
    };
    const Budget limits{.threads = 1, .deadline = {}, .instructions = instructions};
    const std::unique_ptr<Swarm> swarm = Swarm::make(lanes, pruning, keep, limits);
    swarm->reset(0, highest_number);
    swarm->add(position, spare_ones);
    EXPECT_TRUE(swarm->finish());
    result.visits.assign(swarm->visits().begin(), swarm->visits().end());
    return result;
}

RC_GTEST_PROP(StonesSwarm, VisitsEveryPositionAndPrunesNoBestOne, (std::uint64_t seed)) {
    Random random{seed};
    Board position = random_placement(between(1, 3, random), random);
    const unsigned spare_ones = between(0, 2, random);
    if (spare_ones > 0) {
        // Near the end of play, or the reference would take too long.
        position = Scorer{budget}.best_board(position.ones);
        RC_PRE(position.score() > 4 * spare_ones);
        position.path.resize(position.path.size() + 1 - between(1, 3 - spare_ones, random));
    }
    const PlayedOut expected = play_out(position, spare_ones);
    for (const InstructionSet instructions : supported_instruction_sets()) {
        for (const Swarm::Lanes lanes : {Swarm::Lanes::narrow, Swarm::Lanes::wide}) {
            const PlayedOut whole = swarmed(position, spare_ones, lanes, false, instructions);
            RC_ASSERT(whole.visits == expected.visits);
            RC_ASSERT(whole.best == expected.best);
            RC_ASSERT(swarmed(position, spare_ones, lanes, true, instructions).best == expected.best);
        }
    }
}

// The trees of more ones are large enough for the pruning to start early.
RC_GTEST_PROP(StonesScorer, FindsTheLeastBestPathOfTheUnprunedSearch, (std::uint64_t seed)) {
    Random random{seed};
    const Board placement = random_placement(between(4, 7, random), random);
    const PlayedOut whole = swarmed(placement, 0, Swarm::Lanes::narrow, false, best_instruction_set());
    RC_ASSERT(swarmed(placement, 0, Swarm::Lanes::narrow, true, best_instruction_set()).best == whole.best);
    RC_ASSERT(Scorer{budget}.best_board(placement.ones).path == whole.best.begin()->path);
}

TEST(StonesSwarm, SaysWhenNumbersOutgrowNarrowLanes) {
    const HuntOptions options{.ones = 24, .seed = 1, .from = {}, .target = 135, .searches = 200};
    Board position = hunt(options, budget, ignore_progress, [](const Board&) {}).front();
    const unsigned score = position.score();
    ASSERT_GE(score, 135);
    position.path.resize(123);
    const std::unique_ptr<Swarm> narrow = Swarm::make(Swarm::Lanes::narrow, true, [](const Board&) {}, budget);
    narrow->reset(0, highest_number);
    narrow->add(position, 0);
    EXPECT_FALSE(narrow->finish());
    EXPECT_GE(swarmed(position, 0, Swarm::Lanes::wide, true, best_instruction_set()).best.begin()->score(), score);
}

Findings proved(const ProofJob& job, unsigned threads = 2) {
    Proof proof{.job = job};
    prove(proof, {.threads = threads, .deadline = {}}, [] {});
    return proof.findings;
}

std::vector<std::uint64_t> first_counts(const Findings& findings, unsigned last) {
    std::vector<std::uint64_t> counts;
    for (unsigned score = 2; score <= last; ++score) counts.push_back(findings.positions.at(score));
    return counts;
}

// The figures in these tests come from two independent programs.
TEST(StonesProof, CountsEveryPositionUpToSymmetry) {
    struct Row {
        unsigned ones;
        std::vector<std::uint64_t> first;
        std::uint64_t all;
        unsigned best;
        std::size_t boards;
    };
    for (const Row& row :
         {Row{2, {6, 11, 23, 35, 53, 45, 51}, 523, 16, 2}, Row{3, {6, 56, 325, 975, 2662, 5280, 8340}, 192'053, 28, 8},
          Row{4, {6, 387, 1733, 8357, 30'139, 95'252, 236'904}, 61'777'327, 38, 4}}) {
        const Findings whole = proved({.ones = row.ones, .pruning = false});
        EXPECT_EQ(first_counts(whole, 8), row.first);
        std::uint64_t all = 0;
        for (const auto& [score, count] : whole.positions) all += count;
        EXPECT_EQ(all, row.all);
        EXPECT_EQ(whole.best, row.best);
        EXPECT_EQ(whole.boards.size(), row.boards);
        EXPECT_EQ(proved({.ones = row.ones}, 1).boards, whole.boards);
    }
}

TEST(StonesProof, EstimatesAllShardsByTheirTasksAndNotByTheirNumber) {
    Proof proof{.job = {.ones = 4, .shards = 100'000}};
    prove(proof, {}, [] {});
    ASSERT_EQ(proof.tasks_done, 1);
    EXPECT_DOUBLE_EQ(proof.estimated_seconds(), 35 * proof.seconds);
}

TEST(StonesProof, GoesOnOnlyFromTasksThatItsPlanHas) {
    Proof proof{.job = {.ones = 2}};
    prove(proof, {}, [] {});
    ++proof.tasks_done;
    EXPECT_THROW(prove(proof, {}, [] {}), InputError);
    proof.tasks += 2;
    EXPECT_THROW(prove(proof, {}, [] {}), InputError);
}

TEST(StonesProof, CoversDetachedStartsOfFiveOnes) {
    const Findings first = proved({.ones = 5, .pruning = false, .up_to = 8});
    EXPECT_EQ(first_counts(first, 8), (std::vector<std::uint64_t>{6, 387, 7709, 45'320, 205'963, 829'987, 2'721'810}));
    std::vector<std::uint64_t> starts;
    for (unsigned distance = 2; distance <= 8; ++distance) starts.push_back(first.detached.at(distance).starts);
    EXPECT_EQ(starts, (std::vector<std::uint64_t>{724, 4728, 6296, 7864, 9432, 11'000, 12'568}));
}

TEST(StonesProof, DISABLED_SettlesFiveOnesWithTheirDetachedGroups) {
    const Findings whole = proved({.ones = 5, .pruning = false});
    EXPECT_EQ(whole.best, 49);
    const std::map<unsigned, unsigned> above_32{{3, 36}, {4, 36}, {5, 38}, {6, 37}, {7, 33}};
    EXPECT_EQ(whole.detached.size(), 14);
    for (const auto& [distance, found] : whole.detached) {
        EXPECT_EQ(found.best, above_32.contains(distance) ? above_32.at(distance) : 32) << distance;
    }
}

TEST(StonesProof, DISABLED_CountsTheFirstPositionsOfSixOnes) {
    EXPECT_EQ(first_counts(proved({.ones = 6, .pruning = false, .up_to = 8}), 8),
              (std::vector<std::uint64_t>{6, 387, 22'891, 160'031, 1'004'846, 4'974'071, 20'269'740}));
}

TEST(StonesProof, APausedShardDoesNotUndoTheCheckpointOfItsSecondRun) {
    const ProofJob job{.ones = 4, .shard = 1, .shards = 2};
    const std::string finished =
        commands::checkpoint_of(commands::stones_prove({.job = job}, {.budget = budget, .cache = {}}));
    for (const bool has_second_run : {false, true}) {
        std::optional<commands::Input> file;
        std::atomic<bool> stop = false;
        const commands::ProveRequest request{
            .job = job,
            .load = [&] { return file; },
            .save = [&](std::string_view text) { file = {"shard", std::string{text}}; }};
        const auto pause = [&](std::string_view, std::uint64_t, std::uint64_t) {
            if (has_second_run && !stop) file = {"shard", finished};
            stop = true;
        };
        const commands::Context context{
            .budget = {.threads = 1, .deadline = {}, .cancelled = &stop}, .cache = {}, .progress = pause};
        EXPECT_THROW(static_cast<void>(commands::stones_prove(request, context)), Interrupted);
        EXPECT_EQ(commands::proof_in(file.value_or(commands::Input{}).text).is_finished(), has_second_run);
    }
}

TEST(StonesHunt, ReachesTheProvedValuesOfFewOnes) {
    for (const auto& [ones, best] : {std::pair{1U, 1U}, {2, 16}, {3, 28}, {4, 38}}) {
        std::vector<unsigned> reported;
        const HuntOptions options{.ones = ones, .seed = 1, .from = {}, .target = best, .searches = 100};
        const std::vector<Board> boards =
            hunt(options, budget, ignore_progress, [&](const Board& board) { reported.push_back(board.score()); });
        EXPECT_EQ(boards.front().score(), best);
        EXPECT_EQ(boards.front().ones.size(), ones);
        EXPECT_EQ(reported.back(), best);
        EXPECT_EQ(std::ranges::adjacent_find(reported, std::greater_equal{}), reported.end());
    }
}

}  // namespace
}  // namespace unvex::testing
