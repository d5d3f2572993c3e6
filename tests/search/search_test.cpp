#include <unvex/core/random.hpp>
#include <unvex/search/audit.hpp>
#include <unvex/search/breadth_first.hpp>
#include <unvex/search/ida_star.hpp>

#include "../../examples/sliding-tiles/tiles.hpp"
#include "support/fixtures.hpp"

namespace unvex::search {
namespace {

constexpr Cost never = 1'000'000;

// Two mirrored copies of a graph, with edges between them. A state is twice a node, plus its copy.
template <bool IsReversible>
struct Graph {
    using State = unsigned;
    static constexpr bool reversible = IsReversible;

    struct Edge {
        State from;
        State to;
        Cost cost;
    };

    Graph(unsigned nodes, Cost dearest, Random& random) : distances(std::size_t{2} * nodes, never), bounds(nodes) {
        for (unsigned count = between(0, 2 * nodes, random); count > 0; --count) {
            const Edge edge{between(0, 2 * nodes - 1, random), between(0, 2 * nodes - 1, random),
                            between(1, dearest, random)};
            for (const unsigned copy : {0U, 1U}) {
                edges.push_back({edge.from ^ copy, edge.to ^ copy, edge.cost});
                if (reversible) edges.push_back({edge.to ^ copy, edge.from ^ copy, edge.cost});
            }
        }
        distances[0] = distances[1] = 0;
        for (std::size_t round = 0; round < distances.size(); ++round) {
            for (const Edge& edge : edges) {
                distances[edge.from] = std::min(distances[edge.from], distances[edge.to] + edge.cost);
            }
        }
        // Never too high, but far from consistent.
        for (std::size_t node = 0; node < nodes; ++node) {
            bounds[node] = between(0, std::min(distances[2 * node], 30U), random);
        }
    }

    static bool is_goal(State state) { return state < 2; }
    static State canonical(State state) { return state & ~1U; }
    [[nodiscard]] Cost bound(State state) const { return bounds[state / 2]; }

    void for_each_next(State state, const auto& visit) const {
        for (const Edge& edge : edges) {
            if (edge.from == state) visit(edge.to, edge.cost);
        }
    }

    void for_each_previous(State state, const auto& visit) const {
        for (const Edge& edge : edges) {
            if (edge.to == state) visit(edge.from, edge.cost);
        }
    }

    void expect_optimal(const Result<State>& result, State start) const {
        ASSERT_EQ(result.cost.value_or(never), distances[start]);
        if (!result.cost) return;
        Cost cost = 0;
        for (std::size_t step = 1; step < result.path.size(); ++step) {
            Cost least = never;
            for_each_next(result.path[step - 1], [&](State next, Cost move) {
                least = std::min(least, next == result.path[step] ? move : never);
            });
            cost += least;
        }
        EXPECT_EQ(cost, distances[start]);
        EXPECT_EQ(result.path.front(), start);
        EXPECT_TRUE(is_goal(result.path.back()));
    }

    std::vector<Edge> edges;
    std::vector<Cost> distances;
    std::vector<Cost> bounds;
};

template <bool IsReversible>
void try_random_graphs() {
    Random random{1};
    for (unsigned round = 0; round < 3000; ++round) {
        const unsigned nodes = between(1, round % 50 == 0 ? 150 : 10, random);
        const Cost dearest = std::array{1U, 9U, 1U, 900U}[round % 4];
        const Graph<IsReversible> graph{nodes + round % 100 / 99 * 100, dearest, random};
        const unsigned start = between(0, 2 * nodes - 1, random);
        graph.expect_optimal(a_star(graph, start), start);
        if (graph.bounds.size() <= 10 || (dearest == 1 && graph.distances[start] != never)) {
            graph.expect_optimal(ida_star(graph, start), start);
        }
        if (dearest > 1) continue;
        graph.expect_optimal(breadth_first(graph, start), start);
        graph.expect_optimal(bidirectional(graph, start, {1U}), start);
    }
}

TEST(Search, FindsCheapestRealPathsInRandomGraphs) {
    try_random_graphs<false>();
    try_random_graphs<true>();
}

TEST(Search, AgreesWithItselfOnLargeSpaces) {
    const Board start = board_of("bd642138597caef0");
    const Result<Board> result = ida_star(Tiles{}, start);
    EXPECT_GT(result.cost, 30);
    EXPECT_EQ(a_star(Tiles{}, start).path.size(), result.path.size());
    EXPECT_EQ(bidirectional(Tiles{}, start, {Tiles::goal}).path.size(), result.path.size());
    EXPECT_EQ(breadth_first(Tiles{}, result.path[result.path.size() - 18]).path.size(), 18);
}

// Every number below the size can be reached, most in several ways.
struct Doubling {
    using State = std::uint32_t;

    State size;

    static bool is_goal(State /*state*/) { return false; }

    void for_each_next(State state, const auto& visit) const {
        for (const State next : {state / 2, 2 * state, 2 * state + 1}) visit(next % size);
    }
};

TEST(Search, KeepsMoreStatesThanThreeBytesCanNumber) {
    const Doubling space{(1U << 24) + 100'000};
    EXPECT_EQ(for_each_reachable(space, {0U}, {}, [](std::uint32_t, Cost) {}).stored, space.size);
}

// Only the first and the last of many neighbours of the start lead on.
struct Fan {
    using State = unsigned;
    static constexpr bool reversible = true;
    static constexpr State width = 1000;

    static bool is_goal(State state) { return state == 3 * width; }

    static void for_each_next(State state, const auto& visit) {
        for (State next = 1; state == 0 && next <= width; ++next) visit(next);
        if (state > 0) visit(state - std::min(state, width));
        if (state > 0 && state % width <= 1) visit(state + width);
    }
};

TEST(Search, FindsTheWayBackPastManyStatesWithoutChildren) {
    EXPECT_THAT(breadth_first(Fan{}, 0).path, ::testing::ElementsAre(0, 1000, 2000, 3000));
}

TEST(Search, KeepsCostsThatAreCloseOrFarApart) {
    Random random{3};
    const Budget budget;
    Meter meter{budget};
    CostList costs{meter};
    std::vector<Cost> expected;
    for (Cost number = 0; number < 50'000; ++number) {
        costs.push_back(expected.emplace_back(number / 64 + between(0, 50, random)));
        if (number % 9000 != 0) continue;
        const unsigned earlier = between(0, number, random);
        costs.set(earlier, expected[earlier] = number % 2000 == 0 ? 0 : ~number);
    }
    for (std::uint32_t number = 0; number < expected.size(); ++number) ASSERT_EQ(costs[number], expected[number]);
}

// Any type with std::hash will do, and counting has no end.
struct Counting {
    using State = std::string;

    static bool is_goal(const State& state) { return state.empty(); }

    static void for_each_next(const State& state, const auto& visit) {
        for (const long more : {1, 7}) visit(std::to_string(std::stol(state) + more));
    }
};

TEST(Search, HonoursItsBudget) {
    const std::atomic<bool> cancelled = true;
    const auto soon = [] { return Budget{.deadline = Clock::now() + std::chrono::milliseconds{20}}; };
    EXPECT_THROW(static_cast<void>(breadth_first(Counting{}, "1", soon())), LimitError);
    EXPECT_THROW(static_cast<void>(ida_star(Counting{}, "1", soon())), LimitError);
    EXPECT_THROW(static_cast<void>(a_star(Counting{}, "1", {.deadline = {}, .memory = megabyte})), LimitError);
    EXPECT_THROW(static_cast<void>(a_star(Counting{}, "1", {.deadline = {}, .cancelled = &cancelled})), Interrupted);
}

TEST(Search, VisitsEveryReachableStateByDistance) {
    std::vector<std::size_t> layers;
    try {
        for_each_reachable(Tiles{}, {Tiles::goal}, {}, [&](Board, Cost moves) {
            if (moves > 14) throw Interrupted{};
            layers.resize(moves + 1);
            ++layers[moves];
        });
    } catch (const Interrupted&) {
        // OEIS A089473
        EXPECT_THAT(layers,
                    ::testing::ElementsAre(1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821));
    }
    EXPECT_FALSE(layers.empty());
}

using InstalledLibrary = testing::ProgramTest;

TEST_F(InstalledLibrary, BuildsTheExample) {
    const std::string build = std::filesystem::path{UNVEX_PROGRAM}.parent_path();
    if (build.ends_with("debug")) GTEST_SKIP() << "the sanitizers' library needs their flags";
    const testing::Outcome outcome =
        shell("cmake --install '" + build +
              "' --prefix usr >&2 && cp -r '" UNVEX_PROJECT_FOLDER
              "/examples/sliding-tiles' . && "
              "cmake -S sliding-tiles -B out -G Ninja -DCMAKE_PREFIX_PATH=\"$PWD/usr\" >&2 && cmake --build out >&2 && "
              "out/tiles 123456789abc0def && usr/bin/unvex elevator solve --pairs 11x1 --part 1");
    EXPECT_EQ(outcome.out, "3 moves: 13 14 15\n3 boards expanded\npart 1: 3 steps, proved\n") << outcome.err;
}

}  // namespace
}  // namespace unvex::search
