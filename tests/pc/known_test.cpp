// Known queues: the fast searches against plain ones.

#include <map>
#include <set>

#include <unvex/core/random.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/pc/formats/pattern.hpp>
#include <unvex/pc/known/check.hpp>
#include <unvex/pc/known/cover.hpp>
#include <unvex/pc/known/percent.hpp>
#include <unvex/pc/known/set_cover.hpp>
#include <unvex/pc/known/solutions.hpp>
#include <unvex/pc/placements.hpp>

#include "support/fixtures.hpp"
#include "support/pc_samples.hpp"

namespace unvex::pc {
namespace {

Kicks random_kicks(Random& random) {
    Kicks kicks{static_cast<KickName>(random() % kick_names.size())};
    const auto any = [&] { return static_cast<int>(between(0, 2 * Kicks::longest, random)) - Kicks::longest; };
    for (unsigned changes = random() % 2 == 0 ? 0 : 200; changes > 0; --changes) {
        const unsigned from = between(0, 3, random);
        std::vector<Kick>& list =
            kicks.of(all_pieces[random() % piece_count], from, (from + between(1, 3, random)) % 4);
        list.insert(list.begin() + static_cast<std::ptrdiff_t>(random() % (list.size() + 1)),
                    Kick{Point{any(), any()}});
    }
    return kicks;
}

// Every place within the lines where the plain search can put the piece, in the rows of the field.
std::set<std::uint64_t> places_of(Piece piece, std::uint64_t field, int lines, const Movement& movement) {
    const Stack stack{field};
    std::set<std::uint64_t> places;
    for (int place = 0; place < 4 * lines * Field::width; ++place) {
        const Pose pose{piece, static_cast<unsigned>(place % 4), {place / 4 % Field::width, place / 4 / Field::width}};
        if (!std::ranges::all_of(pose.cells(), Grid::contains)) continue;
        const Shape cells = stack.raised(pose.cells());
        if (std::ranges::max(cells, {}, &Point::y).y < lines && landing_of({piece, cells}, stack, movement)) {
            places.insert(bits_of(cells));
        }
    }
    return places;
}

template <typename Word>
std::set<std::uint64_t> places_at(const PlacementsIn<Word>& placements,
                                  const std::array<Word, orientation_count>& positions) {
    std::set<std::uint64_t> places;
    for (unsigned facing = 0; facing < orientation_count; ++facing) {
        for (auto left = static_cast<std::uint64_t>(positions[facing]); left != 0; left &= left - 1) {
            places.insert(placements.cells_of(facing) << std::countr_zero(left));
        }
    }
    return places;
}

TEST(PcKnown, MasksAgreeWithThePlainSearchForAnyKicksAndLines) {
    Random random{1};
    for (int round = 0; round < 4000; ++round) {
        const bool is_usual = round % 2 == 0;
        const int lines = is_usual ? Field::height : static_cast<int>(between(1, most_lines, random));
        const Kicks kicks =
            is_usual ? Kicks{static_cast<KickName>(random() % kick_names.size())} : random_kicks(random);
        const std::uint64_t some = random() % 2 == 0 ? random() : ~std::uint64_t{0};
        const std::uint64_t field = Remains{random() & some & Field::with_full_rows(lines).hash(), lines}.cells;
        const Piece piece = all_pieces[random() % piece_count];
        const TallPlacements tall{piece, kicks, lines};
        const auto expected = places_of(piece, field, lines, {kicks});
        ASSERT_EQ(places_at(tall, tall.positions(TallWord{field})), expected) << round;
        ASSERT_EQ(places_at(tall, tall.hard_drops(field)), places_of(piece, field, lines, {kicks, Drop::hard}))
            << round;
        if (!is_usual) continue;
        const Placements narrow{piece, kicks};
        ASSERT_EQ(places_at(narrow, narrow.positions(field)), expected) << round;
    }
}

// Plays each queue in every way.
class PlainSolver {
public:
    using Placed = std::set<std::pair<Piece, std::uint64_t>>;

    explicit PlainSolver(const Task& task) : task_{task} {}

    std::map<Placed, std::set<Queue>> solutions(const Queues& queues) {
        for (const Queue queue : queues.all) {
            queue_ = queue;
            play(task_.filled, pieces_in(letters_of(queue, queues.length)).value_or(std::vector<Piece>{}), {});
        }
        return solutions_;
    }

private:
    // Whether each piece that lies wholly in the margin is all that another stands on.
    [[nodiscard]] bool needs_every_prop(std::uint64_t field, const Placed& placed) const {
        return std::ranges::all_of(placed, [&](const auto& prop) {
            return (prop.second & task_.required) != 0 || std::ranges::any_of(placed, [&](const auto& other) {
                       const std::uint64_t ground = (field & ~prop.second & ~other.second) << Field::width;
                       return other != prop && (other.second & (ground | Field::bottom_row)) == 0;
                   });
        });
    }

    void play(std::uint64_t field, const std::vector<Piece>& queue, const Placed& placed) {
        if ((task_.required & ~field) == 0) {
            if (needs_every_prop(field, placed)) solutions_[placed].insert(queue_);
            return;
        }
        for (std::size_t index = 0; index < std::min<std::size_t>(queue.size(), task_.play.hold ? 2 : 1); ++index) {
            std::vector<Piece> rest = queue;
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(index));
            const auto [known, is_new] = places_.try_emplace({field, queue[index]});
            if (is_new) known->second = places_of(queue[index], field, task_.lines, task_.play.movement);
            for (const std::uint64_t cells : known->second) {
                if ((cells & ~(task_.required | task_.margin)) != 0) continue;
                Placed more = placed;
                more.emplace(queue[index], cells);
                play(field | cells, rest, more);
            }
        }
    }

    const Task& task_;
    Queue queue_ = 0;
    std::map<std::pair<std::uint64_t, Piece>, std::set<std::uint64_t>> places_;
    std::map<Placed, std::set<Queue>> solutions_;
};

Task random_task(Random& random) {
    const auto lines = static_cast<int>(between(1, most_lines, random));
    const std::uint64_t empty = testing::random_gap(lines, between(1, lines == 1 ? 2 : 4, random), random);
    const Drop drop = std::array{Drop::soft, Drop::soft, Drop::hard, Drop::t_soft, Drop::t_spin}[random() % 5];
    return {lines,
            Field::with_full_rows(lines).hash() & ~empty,
            empty,
            0,
            {{random_kicks(random), drop}, random() % 4 != 0}};
}

Queues random_queues(unsigned length, Random& random) {
    std::set<Queue> some;
    for (unsigned count = between(1, 150, random); count > 0; --count) {
        Queue queue = 0;
        for (unsigned place = 0; place < length; ++place) queue = queue << 3 | random() % piece_count;
        some.insert(queue);
    }
    return {length, {some.begin(), some.end()}};
}

// Returns how many there are.
std::size_t expect_plain_solutions(const Task& task, const Queues& queues, const Budget& budget) {
    const std::vector<KnownSolution> solutions = solutions_of(task, queues, WithOrders::no, budget);
    std::map<PlainSolver::Placed, std::set<Queue>> found;
    for (const KnownSolution& solution : solutions) {
        PlainSolver::Placed placed;
        for (const Placement& placement : solution.placements) {
            placed.emplace(placement.piece, bits_of(placement.cells));
        }
        solution.covered.for_each([&](std::size_t queue) { found[placed].insert(queues.all[queue]); });
        EXPECT_EQ(Coverer(queues, task.play, {}, budget).queues_that_build({Grid{task.filled}, solution.placements}),
                  solution.covered);
    }
    EXPECT_EQ(found.size(), solutions.size());
    EXPECT_EQ(found, PlainSolver{task}.solutions(queues));
    for (const PercentMethod method : {PercentMethod::tilings, PercentMethod::descent}) {
        if (task.margin != 0) break;
        EXPECT_EQ(winnable_queues(task, queues, budget, ignore_progress, method), covered_by_any(solutions, queues));
    }
    return solutions.size();
}

TEST(PcKnown, SolutionsPercentAndCoverAgreeWithPlayingEveryQueue) {
    Random random{2};
    const std::vector<InstructionSet> sets = testing::supported_instruction_sets();
    std::size_t solutions = 0;
    for (std::size_t round = 0; round < 400 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        Task task = random_task(random);
        const Queues queues = random_queues(task.pieces() + (task.play.hold && round % 5 != 0 ? 1 : 0), random);
        if (round % 4 == 0) task.margin = task.required & random() & (task.required - 1);
        // All but the highest cell, which then needs props.
        if (round % 4 == 1) task.margin = task.required - std::bit_floor(task.required);
        task.required &= ~task.margin;
        solutions += expect_plain_solutions(task, queues, {.deadline = {}, .instructions = sets[round % sets.size()]});
    }
    EXPECT_GT(solutions, 1000);
}

TEST(PcKnown, BothWaysOfCountingAgreeOnLargeFields) {
    Random random{3};
    const Queues queues = read_pattern("[TILJ]p2,*p5", 7, {}, {}).queues;
    for (int lines = 3; lines <= most_lines; ++lines) {
        const std::uint64_t empty = testing::random_gap(lines, 6, random);
        const Task task{lines, Field::with_full_rows(lines).hash() & ~empty, empty};
        EXPECT_EQ(winnable_queues(task, queues, {}, ignore_progress, PercentMethod::descent),
                  won_by_solutions(task, queues, {}));
    }
}

TEST(PcKnown, CheckerRefusesWrongSolutions) {
    const Task task{2, 0b1111110000'1111110000, 0b1111'0000001111};
    const Placement low{Piece::I, cells_at(0b1111)};
    const Placement high{Piece::I, cells_at(0b1111'0000000000)};
    const auto check = [&](std::vector<Placement> placements, Queue queue) {
        return checked_poses(placements, queue, 3, task);
    };
    EXPECT_EQ(check({low, high}, 0100).size(), 2);
    EXPECT_THROW(check({low, high}, 0110), CheckFailure);
    EXPECT_THROW(check({high, low}, 0), CheckFailure);
    EXPECT_THROW(check({low}, 0), CheckFailure);
    EXPECT_THROW(check({low, {Piece::O, high.cells}}, 0030), CheckFailure);
}

// The size and the difficulty of the best cover.
std::pair<std::size_t, unsigned> best_by_trying_all(const std::vector<std::uint64_t>& sets,
                                                    const std::vector<CoverSet>& given) {
    std::vector<std::tuple<std::uint64_t, std::size_t, unsigned>> choices{{0, 0, 0}};
    for (std::size_t set = 0; set < sets.size(); ++set) {
        for (std::size_t index = 0, count = choices.size(); index < count; ++index) {
            const auto [covered, size, difficulty] = choices[index];
            choices.emplace_back(~(~covered & ~sets[set]), size + 1, difficulty + given[set].difficulty);
        }
    }
    std::erase_if(choices,
                  [all = std::get<0>(choices.back())](const auto& choice) { return std::get<0>(choice) != all; });
    const auto [covered, size, difficulty] = std::ranges::min(choices);
    return {size, difficulty};
}

TEST(PcKnown, LeastCoversAreThoseOfTryingAll) {
    Random random{4};
    for (int round = 0; round < 300; ++round) {
        std::vector<std::uint64_t> words(between(1, 15, random));
        std::vector<QueueSet> members(words.size(), QueueSet{64});
        std::vector<CoverSet> sets;
        for (std::size_t set = 0; set < words.size(); ++set) {
            const std::uint64_t thinning = round % 2 == 0 ? random() : ~std::uint64_t{0};
            members[set].words()[0] = words[set] = (random() & thinning) >> round % 60;
            sets.push_back({&members[set], between(0, 3, random)});
        }
        const LeastCover cover = least_cover(sets, {});
        unsigned difficulty = 0;
        for (const std::size_t set : cover.sets) difficulty += sets[set].difficulty;
        ASSERT_EQ(std::pair(cover.sets.size(), difficulty), best_by_trying_all(words, sets)) << round;
        EXPECT_EQ(cover.lower_bound, cover.sets.size());
    }
}

}  // namespace
}  // namespace unvex::pc
