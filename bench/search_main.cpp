// Runs one search of the library and prints its cost, so that the runner can take the time and memory of a process.
//
//     unvex_bench_search bfs|bidirectional|astar|idastar pairs|tiles START

#include <cstdio>

#include <fmt/core.h>

#include <unvex/elevator/building.hpp>
#include <unvex/elevator/formats.hpp>
#include <unvex/search/a_star.hpp>
#include <unvex/search/breadth_first.hpp>
#include <unvex/search/ida_star.hpp>

#include "../examples/sliding-tiles/tiles.hpp"

namespace unvex::bench {
namespace {

template <search::Space S>
std::optional<search::Cost> cost_by(std::string_view method, const S& space, const typename S::State& start,
                                    const typename S::State& goal) {
    if (method == "bfs") return search::breadth_first(space, start).cost;
    if (method == "bidirectional") return search::bidirectional(space, start, {goal}).cost;
    return (method == "astar" ? search::a_star(space, start) : search::ida_star(space, start)).cost;
}

std::optional<search::Cost> cost_of(std::string_view method, std::string_view space, const std::string& start) {
    using namespace elevator;
    if (space == "tiles") return cost_by(method, Tiles{}, board_of(start), Tiles::goal);
    const Puzzle puzzle{read_pairs(start, usual_floors)};
    SmallCensus goal;
    goal.elevator() = usual_floors;
    goal(usual_floors, usual_floors) = static_cast<std::uint8_t>(puzzle.elements.size());
    return cost_by(method, Building<SmallCensus>{}, census_of<SmallCensus>(puzzle, Part::one), goal);
}

}  // namespace
}  // namespace unvex::bench

int main(int argc, char** argv) try {
    if (argc != 4) throw std::invalid_argument{"usage: METHOD SPACE START"};
    fmt::print("{}\n", unvex::bench::cost_of(argv[1], argv[2], argv[3]).value_or(0));
    return 0;
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
}
