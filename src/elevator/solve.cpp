#include <unvex/elevator/solve.hpp>

#include <fmt/core.h>
#include <tsl/robin_map.h>

#include <unvex/elevator/building.hpp>
#include <unvex/elevator/check.hpp>
#include <unvex/search/a_star.hpp>

namespace unvex::elevator {
namespace {

using AnyCensus = Census<most_floors, std::uint32_t>;

// A move of the usual elevator, with room for its vectors to double.
constexpr std::size_t bytes_for_step = 48;

// Turns moves of kinds into moves of named items. Any element of the right kind will do.
class Namer {
public:
    explicit Namer(Puzzle puzzle) : puzzle_{std::move(puzzle)} {
        for (auto index = static_cast<std::uint32_t>(puzzle_.elements.size()); index-- > 0;) {
            by_kind_[puzzle_.elements[index].generator][puzzle_.elements[index].chip].push_back(index);
        }
    }

    void move(unsigned to, std::span<const Pick> load) {
        for (const Pick pick : load) {
            std::vector<std::uint32_t>& elements = by_kind_[pick.generator][pick.chip];
            plan_.load({elements.back(), pick.is_chip});
            (pick.is_chip ? by_kind_[pick.generator][to] : by_kind_[to][pick.chip]).push_back(elements.back());
            elements.pop_back();
        }
        plan_.move_to(to);
    }

    Plan checked_plan(std::uint64_t steps) {
        check_plan(puzzle_, plan_);
        if (plan_.size() != steps) throw InternalError{"the plan is not as long as the optimum"};
        return std::move(plan_);
    }

private:
    Puzzle puzzle_;
    std::array<std::array<std::vector<std::uint32_t>, most_floors + 1>, most_floors + 1> by_kind_;
    Plan plan_;
};

struct CensusHash {
    std::size_t operator()(const SmallCensus& state) const { return search::hash(Building<SmallCensus>{}, state); }
};

struct BestMove {
    unsigned to = 0;
    std::vector<Pick> load;
};

template <typename State, typename IsNext>
BestMove move_that(const Building<State>& building, const State& state, const IsNext& is_next) {
    BestMove best;
    building.for_each_move(state, [&](const State& next, std::span<const Pick> load) {
        if (best.load.empty() && is_next(next)) best = {next.elevator(), {load.begin(), load.end()}};
    });
    if (best.load.empty()) throw InternalError{"no move leads nearer to the goal"};
    return best;
}

// A long plan goes round the same few representatives, so their moves are remembered.
void follow_rule(LargeCensus state, std::uint64_t steps, const LinearRule& rule, Namer& namer, const Budget& budget) {
    const Building<SmallCensus> building;
    tsl::robin_map<SmallCensus, BestMove, CensusHash> known;
    for (std::uint64_t step = 0; step < steps; ++step) {
        if (step % 65'536 == 0) budget.check();
        const SmallCensus small = LinearRule::representative_of(state);
        BestMove& move = known[small];
        if (move.load.empty()) {
            const std::uint64_t after = rule.moves_from(small).value_or(0) - 1;
            move = move_that(building, small, [&](const SmallCensus& next) { return rule.moves_from(next) == after; });
        }
        for (const Pick pick : move.load) {
            --state(pick.generator, pick.chip);
            ++(pick.is_chip ? state(pick.generator, move.to) : state(move.to, pick.chip));
        }
        state.elevator() = move.to;
        namer.move(move.to, move.load);
    }
}

Answer solve_by_rule(const Puzzle& puzzle, Part part, Detail detail, const Budget& budget, const LinearRule& rule) {
    const auto start = census_of<LargeCensus>(puzzle, part);
    if (!start.is_safe()) return {Verdict::illegal};
    const std::optional<std::uint64_t> steps = rule.moves_from(start);
    if (!steps) return {Verdict::unsolvable};
    if (detail == Detail::steps) return {Verdict::solved, *steps};
    budget.require_memory(*steps * bytes_for_step, "the plan");
    Namer namer{puzzle_of(part, puzzle)};
    follow_rule(start, *steps, rule, namer, budget);
    return {Verdict::solved, *steps, namer.checked_plan(*steps)};
}

// A chip above its generator mostly has to come down past it, which takes four moves that the bound does not count.
// Without this hint, a search in which the bound is exact still tries nearly every such state on its way.
template <typename State>
struct WaryBuilding : Building<State> {
    using Building<State>::Building;

    [[nodiscard]] static unsigned doubt(const State& state) {
        unsigned chips = 0;
        for (unsigned generator = 1; generator < State::side; ++generator) {
            for (unsigned chip = generator + 1; chip < State::side; ++chip) chips += state(generator, chip);
        }
        return 4 * chips;
    }
};

// The plan is made even if it is not wanted, since checking it costs little beside the search.
template <typename State>
Answer solve_by_search(const Puzzle& puzzle, Part part, Detail detail, const Budget& budget) {
    const WaryBuilding<State> building{puzzle.floors, puzzle.capacity, &budget};
    const search::Result<State> result = search::a_star(building, census_of<State>(puzzle, part), budget);
    if (!result.cost) return {Verdict::unsolvable};
    Namer namer{puzzle_of(part, puzzle)};
    for (std::size_t step = 1; step < result.path.size(); ++step) {
        const BestMove move =
            move_that(building, result.path[step - 1], [&](const State& next) { return next == result.path[step]; });
        namer.move(move.to, move.load);
    }
    Plan plan = namer.checked_plan(*result.cost);
    return {Verdict::solved, *result.cost, detail == Detail::plan ? std::optional{std::move(plan)} : std::nullopt};
}

// In the smallest state that holds it.
template <typename State, typename... Larger>
Answer solve_by_fitting_search(const Puzzle& puzzle, Part part, Detail detail, const Budget& budget) {
    if (puzzle.floors <= State::floors && puzzle.elements.size() + extra_pairs <= State::most) {
        return solve_by_search<State>(puzzle, part, detail, budget);
    }
    if constexpr (sizeof...(Larger) > 0) return solve_by_fitting_search<Larger...>(puzzle, part, detail, budget);
    throw InputError{fmt::format("a search takes at most {} elements", State::most - extra_pairs)};
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    return std::array<std::string_view, 3>{"solved", "unsolvable", "illegal"}[static_cast<std::size_t>(verdict)];
}

Answer solve(const Puzzle& puzzle, Part part, Detail detail, const Budget& budget, const LinearRule& rule) {
    if (puzzle.floors < 1 || puzzle.floors > most_floors || puzzle.capacity < 1 || puzzle.capacity > most_capacity) {
        throw InputError{
            fmt::format("the floors must be 1 to {}, and the capacity 1 to {}", most_floors, most_capacity)};
    }
    bool has_lone_item = false;
    for (const Element& element : puzzle.elements) {
        const unsigned highest = std::max(element.generator, element.chip);
        if (highest == nowhere || highest > puzzle.floors) throw InputError{element.name + " is not in the building"};
        has_lone_item |= element.generator == nowhere || element.chip == nowhere;
    }
    if (puzzle.floors == usual_floors && puzzle.capacity == usual_capacity && !has_lone_item) {
        return solve_by_rule(puzzle, part, detail, budget, rule);
    }

    const auto start = census_of<AnyCensus>(puzzle, part);
    if (!start.is_safe()) return {Verdict::illegal};
    // Sound: the goal itself must be safe, and a chip that has no generator is not safe beside another's.
    AnyCensus goal;
    start.for_each_kind([&](unsigned generator, unsigned chip, std::uint32_t count) {
        goal(generator == nowhere ? nowhere : puzzle.floors, chip == nowhere ? nowhere : puzzle.floors) += count;
    });
    if (!goal.is_safe()) return {Verdict::unsolvable};
    return solve_by_fitting_search<SmallCensus, Census<5, std::uint8_t>, Census<6, std::uint8_t>,
                                   Census<usual_floors, std::uint16_t>, Census<most_floors, std::uint16_t>>(
        puzzle, part, detail, budget);
}

}  // namespace unvex::elevator
