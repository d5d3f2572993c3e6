#include <unvex/elevator/linear_rule.hpp>

#include <queue>
#include <string>

#include <unvex/elevator/building.hpp>

namespace unvex::elevator {
namespace {

constexpr unsigned top = usual_floors;
constexpr char16_t unsolvable = 0xffff;

// By the generator's floor and the chip's. None can be lower.
constexpr unsigned threshold_of(unsigned generator, unsigned chip) {
    constexpr std::array<unsigned, 16> thresholds{3, 8, 6, 5, 4, 3, 6, 5, 4, 4, 4, 4, 3, 3, 3, 3};
    return thresholds[(generator - 1) * top + chip - 1];
}

// Two moves for each floor that an item rises, and a chip that starts above its generator must come down one.
constexpr unsigned weight_of(unsigned generator, unsigned chip) {
    return 2 * (top - generator) + 2 * (top - chip) + (chip > generator ? 4 : 0);
}

template <typename Visit>
constexpr void for_each_pair_kind(const Visit& visit) {
#pragma GCC unroll 16
    for (unsigned kind = 0; kind < top * top; ++kind) visit(kind / top + 1, kind % top + 1, kind);
}

// In a safe state, a chip is with its generator or on a floor with none. So the table has a box of counts for each set
// of floors that have generators, a bit a floor.
constexpr bool is_possible(unsigned generator, unsigned chip, unsigned floors) {
    return (floors >> (generator - 1) & 1) != 0 && (chip == generator || (floors >> (chip - 1) & 1) == 0);
}

struct Box {
    unsigned start = 0;
    std::array<unsigned, std::size_t{top} * top> strides{};
};

// The last is only the end.
constexpr auto boxes = [] {
    std::array<Box, (1U << top) + 1> all{};
    for (unsigned floors = 0; floors < 1U << top; ++floors) {
        unsigned size = top;
        for_each_pair_kind([&](unsigned generator, unsigned chip, unsigned kind) {
            if (!is_possible(generator, chip, floors)) return;
            all[floors].strides[kind] = size;
            size *= threshold_of(generator, chip) + 1;
        });
        all[floors + 1].start = all[floors].start + size;
    }
    return all;
}();

struct Place {
    unsigned index;
    // What the pairs beyond the thresholds add.
    std::uint64_t excess;
};

template <typename State>
Place place_of(const State& state) {
    unsigned floors = 0;
    for (unsigned floor = 1; floor <= top; ++floor) floors |= (state.generators_on(floor) > 0 ? 1U : 0U) << (floor - 1);
    const Box& box = boxes[floors];
    Place place{box.start + state.elevator() - 1, 0};
    for_each_pair_kind([&](unsigned generator, unsigned chip, unsigned kind) {
        const unsigned within = std::min<unsigned>(state(generator, chip), threshold_of(generator, chip));
        place.index += within * box.strides[kind];
        place.excess += std::uint64_t{state(generator, chip) - within} * weight_of(generator, chip);
    });
    return place;
}

template <typename State>
std::optional<std::uint64_t> moves_by(std::u16string_view table, const State& state) {
    const Place place = place_of(state);
    return table[place.index] == unsolvable ? std::nullopt : std::optional{table[place.index] + place.excess};
}

// Every safe state whose counts pass their thresholds by at most `slack`, once.
template <typename Visit>
void for_each_safe_state(unsigned slack, const Visit& visit) {
    for (unsigned floors = 0; floors < 1U << top; ++floors) {
        SmallCensus state;
        for (bool carries = false; !carries;) {
            bool has_those_floors = true;
            for (unsigned floor = 1; floor <= top; ++floor) {
                has_those_floors &= (state.generators_on(floor) > 0) == ((floors >> (floor - 1) & 1) != 0);
            }
            for (state.elevator() = 1; has_those_floors && state.elevator() <= top; ++state.elevator()) visit(state);
            carries = true;
            for_each_pair_kind([&](unsigned generator, unsigned chip, unsigned) {
                if (!carries || !is_possible(generator, chip, floors)) return;
                carries = ++state(generator, chip) > threshold_of(generator, chip) + slack;
                if (carries) state(generator, chip) = 0;
            });
        }
    }
}

}  // namespace

std::optional<std::uint64_t> LinearRule::moves_from(const LargeCensus& state) const {
    return moves_by(table_, state);
}

std::optional<std::uint64_t> LinearRule::moves_from(const SmallCensus& state) const {
    return moves_by(table_, state);
}

SmallCensus LinearRule::representative_of(const LargeCensus& state) {
    SmallCensus small;
    small.elevator() = static_cast<std::uint8_t>(state.elevator());
    for_each_pair_kind([&](unsigned generator, unsigned chip, unsigned) {
        small(generator, chip) =
            static_cast<std::uint8_t>(std::min(state(generator, chip), threshold_of(generator, chip) + slack));
    });
    return small;
}

// A move that passes a threshold leads to the state at the threshold, and costs the excess more. That makes the table
// the distances in a finite graph, which Dijkstra's search finds from the goals.
std::u16string LinearRule::derive_table(const Budget& budget) {
    using Edge = std::pair<unsigned, unsigned>;  // the cost, and the state
    const Building<SmallCensus> building;
    std::vector<std::vector<Edge>> ways_into(boxes.back().start);
    std::priority_queue<Edge, std::vector<Edge>, std::greater<>> open;
    for_each_safe_state(0, [&](const SmallCensus& state) {
        const unsigned index = place_of(state).index;
        if (building.is_goal(state)) open.emplace(0, index);
        building.for_each_next(state, [&](const SmallCensus& next) {
            const Place place = place_of(next);
            ways_into[place.index].emplace_back(1 + place.excess, index);
        });
    });
    budget.check();

    std::u16string table(ways_into.size(), unsolvable);
    while (!open.empty()) {
        const auto [moves, index] = open.top();
        open.pop();
        if (table[index] != unsolvable) continue;
        table[index] = static_cast<char16_t>(moves);
        for (const auto& [cost, earlier] : ways_into[index]) {
            if (table[earlier] == unsolvable) open.emplace(moves + cost, earlier);
        }
    }
    return table;
}

std::uint64_t LinearRule::prove() const {
    constexpr std::uint64_t never = ~std::uint64_t{0} - 1;
    const Building<SmallCensus> building;
    std::uint64_t states = 0;
    for_each_safe_state(slack, [&](const SmallCensus& state) {
        std::uint64_t best = building.is_goal(state) ? 0 : never;
        building.for_each_next(
            state, [&](const SmallCensus& next) { best = std::min(best, moves_from(next).value_or(never) + 1); });
        if (moves_from(state).value_or(never) != best) throw InternalError{"the table of the linear rule is wrong"};
        ++states;
    });
    return states;
}

}  // namespace unvex::elevator
