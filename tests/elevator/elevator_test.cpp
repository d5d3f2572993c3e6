#include <map>

#include <fmt/format.h>

#include <unvex/core/random.hpp>
#include <unvex/elevator/building.hpp>
#include <unvex/elevator/check.hpp>
#include <unvex/elevator/formats.hpp>
#include <unvex/elevator/solve.hpp>
#include <unvex/search/audit.hpp>
#include <unvex/search/breadth_first.hpp>

#include "support/fixtures.hpp"

namespace unvex::elevator {
namespace {

using State = SmallCensus;

std::string notation_of(const State& state) {
    std::string text;
    state.for_each_kind([&](unsigned generator, unsigned chip, unsigned count) {
        if (count > 0) text += fmt::format("{}{}{}x{}", text.empty() ? "" : " ", generator, chip, count);
    });
    return text;
}

std::string answer_of(const Puzzle& puzzle, Part part = Part::one) {
    const Answer answer = solve(puzzle, part, Detail::plan, {});
    return answer.verdict == Verdict::solved ? std::to_string(answer.steps) : std::string{name_of(answer.verdict)};
}

// The reference: the floor of every item and then of the elevator, a digit each, with no symmetry and no bound.
bool is_safe(const std::string& floors) {
    for (std::size_t chip = 1; chip < floors.size(); chip += 2) {
        for (std::size_t generator = 0; generator + 1 < floors.size(); generator += 2) {
            if (floors[chip] != '0' && floors[chip] != floors[chip - 1] && floors[chip] == floors[generator]) {
                return false;
            }
        }
    }
    return true;
}

std::vector<std::string> moves_by_reference(const std::string& floors, const Puzzle& puzzle) {
    std::vector<std::size_t> here;
    for (std::size_t item = 0; item + 1 < floors.size(); ++item) {
        if (floors[item] == floors.back()) here.push_back(item);
    }
    std::vector<std::string> moves;
    for (unsigned load = 1; load < 1U << here.size(); ++load) {
        for (const int to : {floors.back() - 1, floors.back() + 1}) {
            if (to == '0' || std::cmp_greater(to - '0', puzzle.floors) ||
                std::cmp_greater(std::popcount(load), puzzle.capacity)) {
                continue;
            }
            std::string next = floors;
            next.back() = static_cast<char>(to);
            for (unsigned rest = load; rest != 0; rest &= rest - 1) {
                next[here[static_cast<unsigned>(std::countr_zero(rest))]] = next.back();
            }
            if (is_safe(next)) moves.push_back(next);
        }
    }
    return moves;
}

std::string answer_by_reference(const Puzzle& puzzle) {
    std::string start;
    for (const Element& element : puzzle.elements) start += fmt::format("{}{}", element.generator, element.chip);
    start += '1';
    if (!is_safe(start)) return "illegal";
    std::map<std::string, unsigned> steps{{start, 0}};
    std::vector<std::string> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::string floors = queue[next];
        if (floors.find_first_not_of(fmt::format("0{}", puzzle.floors)) >= floors.size() - 1) {
            return std::to_string(steps[floors]);
        }
        for (const std::string& move : moves_by_reference(floors, puzzle)) {
            if (steps.try_emplace(move, steps[floors] + 1).second) queue.push_back(move);
        }
    }
    return "unsolvable";
}

Puzzle random_puzzle(bool is_usual, Random& random) {
    Puzzle puzzle{
        {}, is_usual ? usual_floors : between(1, 7, random), is_usual ? usual_capacity : between(1, 4, random)};
    for (unsigned count = between(0, puzzle.floors > 4 ? 3 : 4, random); count > 0; --count) {
        const auto generator = static_cast<std::uint8_t>(random() % 3 == 0 ? 1 : between(1, puzzle.floors, random));
        const auto chip = static_cast<std::uint8_t>(random() % 2 == 0 ? generator : between(1, puzzle.floors, random));
        const std::uint64_t lone = is_usual ? 2 : random() % 12;
        puzzle.elements.push_back({"e", lone == 0 ? nowhere : generator, lone == 1 ? nowhere : chip});
    }
    return puzzle;
}

TEST(Elevator, AgreesWithTheReferenceInAnyBuilding) {
    Random random{1};
    std::map<char, int> kinds;
    for (int round = 0; round < 1000; ++round) {
        const Puzzle puzzle = random_puzzle(round % 2 == 0, random);
        const std::string answer = answer_by_reference(puzzle);
        ASSERT_EQ(answer_of(puzzle), answer) << round;
        ++kinds[std::max(answer[0], '9')];
        if (puzzle.elements.size() > 1) continue;
        ASSERT_EQ(answer_of(puzzle, Part::two), answer_by_reference(puzzle_of(Part::two, puzzle)));
    }
    for (const char kind : {'9', 'i', 'u'}) EXPECT_GT(kinds[kind], 80);
}

TEST(Elevator, SolvesATallBuildingInLittleMemoryWhenTheBoundIsExact) {
    const Budget budget{.deadline = {}, .memory = 8 * megabyte};
    EXPECT_EQ(solve({read_pairs("11x100", 5), 5}, Part::one, Detail::steps, budget).steps, 4 * (2 * 200 - 3));
}

// Every safe start with something on floor 1, by its pairs.
search::Instances<State> starts_up_to(unsigned pairs) {
    search::Instances<State> starts(pairs + 1);
    const std::function<void(State, unsigned, unsigned)> add = [&](State state, unsigned size, unsigned first_kind) {
        if (!state.is_safe()) return;
        if (state.items_on(1) > 0) starts[size].push_back(state);
        for (unsigned kind = first_kind; kind < 16 && size < pairs; ++kind) {
            State larger = state;
            ++larger(kind / 4 + 1, kind % 4 + 1);
            add(larger, size + 1, kind);
        }
    };
    add({}, 0, 0);
    return starts;
}

void expect_agreement_with_search(unsigned one_in) {
    Random random{2};
    for (const std::vector<State>& starts : starts_up_to(7)) {
        for (const State& start : starts) {
            if (random() % one_in != 0) continue;
            const std::optional<search::Cost> cost = search::breadth_first(Building<State>{}, start).cost;
            ASSERT_EQ(answer_of({read_pairs(notation_of(start), usual_floors)}),
                      cost ? std::to_string(*cost) : "unsolvable");
        }
    }
}

TEST(Elevator, AgreesWithAnUnprunedSearchOnSomeStartsOfUpToSevenPairs) {
    expect_agreement_with_search(10);
}

TEST(Elevator, DISABLED_AgreesWithAnUnprunedSearchOnEveryStartOfUpToSevenPairs) {
    expect_agreement_with_search(1);
}

TEST(Elevator, ProvesTheLinearRuleForEverySize) {
    EXPECT_GT(built_rule().prove(), 4'598'826);
    std::u16string table = LinearRule::derive_table({});
    table[table.find(u'\x21', table.size() / 2)] += 2;
    EXPECT_THROW(static_cast<void>(LinearRule{table}.prove()), CheckFailure);
}

TEST(Elevator, CheckerRefusesEachBrokenRule) {
    const Puzzle puzzle{read_pairs("11x2 22", 3), 3, 2};
    const auto fault_of = [&](unsigned to, std::initializer_list<Item> load) {
        Plan plan;
        for (const Item item : load) plan.load(item);
        plan.move_to(to);
        try {
            check_plan(puzzle, plan);
        } catch (const CheckFailure& failure) {
            return std::string{failure.what()};
        }
        return std::string{};
    };
    EXPECT_EQ(fault_of(2, {{0, false}, {0, true}}), "internal error: the plan leaves an item behind");
    EXPECT_EQ(fault_of(2, {{0, true}}), "internal error: the plan fries a chip");
    EXPECT_EQ(fault_of(2, {{0, false}}), "internal error: the plan fries a chip");
    EXPECT_EQ(fault_of(3, {{0, true}}), "internal error: the plan does not move one floor");
    EXPECT_EQ(fault_of(0, {{0, true}}), "internal error: the plan leaves the building");
    EXPECT_EQ(fault_of(2, {}), "internal error: the plan has an empty or too heavy load");
    EXPECT_EQ(fault_of(2, {{0, true}, {0, true}}), "internal error: the plan takes an item that is not there");
}

std::string summary_of(const search::Audit<State>::Failures& failures) {
    const auto shown = [](std::optional<search::Cost> cost) { return cost ? std::to_string(*cost) : "lost"; };
    std::string text = failures.smallest.empty() ? "none" : "";
    for (const auto& [start, size, optimum, claimed] : failures.smallest) {
        text += fmt::format("[{} {} {}]", notation_of(start), shown(optimum), shown(claimed));
    }
    return text;
}

// What a move carries. A pair shows as one element less of its kind.
struct Load {
    Load(const State& from, const State& to)
        : floor{from.elevator()},
          is_up{to.elevator() > floor},
          items{from.items_on(floor) - to.items_on(floor)},
          generators{from.generators_on(floor) - to.generators_on(floor)},
          is_pair{items == 2 && generators == 1 &&
                  to(to.elevator(), to.elevator()) > from(to.elevator(), to.elevator()) &&
                  to(floor, floor) < from(floor, floor)} {}

    unsigned floor;
    bool is_up;
    unsigned items;
    unsigned generators;
    bool is_pair;
};

bool can_carry(const State& from, bool is_up, unsigned items) {
    bool can = false;
    Building<State>{}.for_each_next(
        from, [&](const State& to) { can |= Load{from, to}.is_up == is_up && Load{from, to}.items == items; });
    return can;
}

bool rule_a(const State& from, Load load) {
    return load.is_up || load.items == 1 || !can_carry(from, false, 1);
}

bool rule_b(const State& from, Load load) {
    return !load.is_up || load.items == 2 || !can_carry(from, true, 2);
}

bool rule_c(const State& from, Load load) {
    unsigned below = 0;
    for (unsigned floor = 1; floor < load.floor; ++floor) below += from.items_on(floor);
    return load.is_up || below > 0;
}

struct PopularPruning {
    bool (*keeps)(const State&, Load);
    // The smallest counter-examples, and how many there are of up to seven pairs.
    const char* too_long;
    const char* lost;
    std::pair<std::size_t, std::size_t> counts;
};

const std::array<PopularPruning, 9> popular_prunings{{
    {[](const State&, Load load) { return load.is_up || load.items == 1; }, "", "11x1 34x2 9 lost", {3, 3328}},
    {[](const State&, Load load) { return !load.is_up || load.items == 2; }, "", "12x1 3 lost", {30, 3832}},
    {rule_a, "11x1 24x1 33x3 23 25", "11x1 33x2 44x1 17 lost", {18, 2151}},
    {rule_b, "21x1 31x1 33x1 34x1 19 25", "31x1 32x2 44x1 15 lost", {615, 762}},
    {rule_c, "11x1 34x4 29 31", "31x1 33x2 44x1 19 lost", {9, 51}},
    {[](const State& from, Load load) { return rule_a(from, load) && rule_b(from, load) && rule_c(from, load); },
     "11x1 22x1 24x1 33x2 25 27",
     "31x1 32x2 44x1 15 lost",
     {36, 2381}},
    {[](const State&, Load load) { return load.is_up || !load.is_pair; }, "11x1 34x2 9 15", "none", {2877, 0}},
    {[](const State&, Load load) { return load.is_up || load.generators == 0; }, "none", "11x1 34x2 9 lost", {0, 6276}},
    {[](const State&, Load load) { return load.is_up || load.generators == load.items; },
     "11x1 33x1 44x1 7 9",
     "",
     {1366, 4440}},
}};

search::Audit<State> audit_of(const PopularPruning& pruning, unsigned pairs) {
    const auto keeps = [&](const State& from, const State& to) { return pruning.keeps(from, {from, to}); };
    return search::audit_pruning(Building<State>{}, keeps, starts_up_to(pairs));
}

TEST(ElevatorAudit, FindsTheSmallestCounterExamplesToPopularPrunings) {
    for (const PopularPruning& pruning : popular_prunings) {
        const search::Audit<State> report = audit_of(pruning, 5);
        EXPECT_EQ(report.instances, 2765);
        EXPECT_THAT(summary_of(report.wrong), testing::HasSubstr(pruning.too_long));
        EXPECT_THAT(summary_of(report.lost), testing::HasSubstr(pruning.lost));
    }
}

TEST(ElevatorAudit, DISABLED_CountsTheFailuresOfPopularPrunings) {
    for (const PopularPruning& pruning : popular_prunings) {
        const search::Audit<State> report = audit_of(pruning, 7);
        EXPECT_EQ(std::pair(report.wrong.count, report.lost.count), pruning.counts);
    }
}

// Keeps only how many generators and chips each floor has.
State by_floor_counts(const State& state) {
    State paired;
    paired.elevator() = static_cast<std::uint8_t>(state.elevator());
    std::vector<unsigned> chips;
    for (unsigned floor = 1; floor <= usual_floors; ++floor) {
        chips.insert(chips.end(), state.items_on(floor) - state.generators_on(floor), floor);
    }
    for (unsigned floor = 1, next = 0; floor <= usual_floors; ++floor) {
        for (unsigned count = state.generators_on(floor); count > 0; --count) ++paired(floor, chips[next++]);
    }
    return paired;
}

TEST(ElevatorAudit, TellsSoundBoundsAndFormsFromUnsoundOnes) {
    const Building<State> building;
    const auto starts = starts_up_to(4);
    EXPECT_TRUE(
        search::audit_bound(building, [&](const State& state) { return building.bound(state); }, starts).passed());
    EXPECT_FALSE(
        search::audit_bound(building, [&](const State& state) { return 3 * building.bound(state); }, starts).passed());
    EXPECT_TRUE(search::audit_canonical(building, [](const State& state) { return state; }, starts).passed());
    const auto report = search::audit_canonical(building, by_floor_counts, starts);
    EXPECT_THAT(summary_of(report.wrong), testing::HasSubstr("21x1 41x1 9 13"));
    const auto bound_as_answer = [&](const State& start) { return std::optional{building.bound(start)}; };
    EXPECT_THAT(summary_of(search::audit(building, bound_as_answer, starts).wrong),
                testing::HasSubstr("31x1 41x1 7 5"));
}

}  // namespace
}  // namespace unvex::elevator
