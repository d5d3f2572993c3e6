#pragma once

// Fewest moves. Like all the searches, these throw LimitError or Interrupted when the budget ends.

#include <unvex/search/layers.hpp>

namespace unvex::search {

template <Space S>
[[nodiscard]] Result<StateOf<S>> breadth_first(const S& space, const StateOf<S>& start, const Budget& budget = {},
                                               Want want = Want::path) {
    Meter meter{budget};
    if (space.is_goal(start)) return {0, {start}, {}};
    Layers layers{space, {&start, 1}, meter};
    while (layers.last_layer_size() > 0) {
        const auto goal = layers.advance([&](const StateOf<S>& state) { return space.is_goal(state); });
        if (!goal) continue;
        if (want == Want::cost_only) return {layers.depth(), {}, meter.statistics()};
        std::vector<StateOf<S>> path = layers.way_back(*goal);
        std::ranges::reverse(path);
        return {layers.depth(), real_path(space, start, std::move(path)), meter.statistics()};
    }
    return {std::nullopt, {}, meter.statistics()};
}

// Calls visit(canonical state, moves) for every state that the sources lead to, the nearest first.
template <Space S, typename Visit>
Statistics for_each_reachable(const S& space, const std::vector<StateOf<S>>& sources, const Budget& budget,
                              const Visit& visit) {
    Meter meter{budget};
    for (Layers layers{space, sources, meter}; layers.last_layer_size() > 0;
         layers.advance([](const auto&) { return false; })) {
        for (std::uint32_t number = layers.last_layer(); number < layers.states().size(); ++number) {
            visit(layers.states()[number], layers.depth());
        }
    }
    return meter.statistics();
}

// A space with its moves turned round.
template <Space S>
struct Backwards : S {
    template <typename Visit>
    void for_each_next(const StateOf<S>& state, const Visit& visit) const {
        if constexpr (Reversible<S>) {
            S::for_each_next(state, visit);
        } else {
            S::for_each_previous(state, visit);
        }
    }
};

// To the nearest of `goals`, or of their images under the symmetry. It grows whichever side has the smaller last layer.
//
// Sound: while the sides share no state, the distance is more than the sum of their depths. So the first state that
// they share lies in both last layers, on a shortest path.
template <Space S>
[[nodiscard]] Result<StateOf<S>> bidirectional(const S& space, const StateOf<S>& start,
                                               const std::vector<StateOf<S>>& goals, const Budget& budget = {}) {
    using State = StateOf<S>;
    Meter meter{budget};
    const Backwards<S> reversed{space};
    Layers forward{space, {&start, 1}, meter};
    Layers backward{reversed, goals, meter};
    std::optional<State> meeting;
    if (backward.find(forward.states()[0])) meeting = forward.states()[0];
    const auto grow = [&](auto& side, const auto& other) {
        const auto number = side.advance([&](const State& state) { return other.find(state).has_value(); },
                                         [&](std::uint64_t hash) { other.states().prefetch(hash); });
        if (number) meeting = side.states()[*number];
    };
    while (!meeting && forward.last_layer_size() > 0 && backward.last_layer_size() > 0) {
        forward.last_layer_size() <= backward.last_layer_size() ? grow(forward, backward) : grow(backward, forward);
    }
    if (!meeting) return {std::nullopt, {}, meter.statistics()};

    std::vector<State> path = forward.way_back(forward.find(*meeting).value_or(0));
    std::ranges::reverse(path);
    path.pop_back();
    std::ranges::move(backward.way_back(backward.find(*meeting).value_or(0)), std::back_inserter(path));
    return {static_cast<Cost>(path.size() - 1), real_path(space, start, std::move(path)), meter.statistics()};
}

}  // namespace unvex::search
