#pragma once

// Looks for the smallest instances on which a shortcut changes the optimum. Finding none proves nothing beyond them.

#include <span>

#include <unvex/search/a_star.hpp>

namespace unvex::search {

// Starts, in groups of one size each, from the smallest up.
template <typename State>
using Instances = std::vector<std::vector<State>>;

template <typename State>
struct CounterExample {
    State start;
    // Its place among the groups.
    std::size_t size;
    // None where there is no path.
    std::optional<Cost> optimum;
    std::optional<Cost> claimed;
};

template <typename State>
struct Audit {
    struct Failures {
        std::size_t count = 0;
        // By size, and then by optimum. There are several if they tie.
        std::vector<CounterExample<State>> smallest;
    };

    std::size_t instances = 0;
    // The shortcut claims a cost that is not the optimum.
    Failures wrong;
    // It claims that there is no path.
    Failures lost;

    [[nodiscard]] bool passed() const { return wrong.count + lost.count == 0; }
};

// A space with only its moves and its goal, whose optimum is beyond doubt.
template <Space S>
struct Plain {
    using State = StateOf<S>;

    const S& space;

    template <typename Visit>
    void for_each_next(const State& state, const Visit& visit) const {
        space.for_each_next(state, visit);
    }

    [[nodiscard]] bool is_goal(const State& state) const { return space.is_goal(state); }
    [[nodiscard]] std::uint64_t hash(const State& state) const { return search::hash(space, state); }
};

// For any claim(start) that gives an optional cost.
template <Space S, typename Claim>
[[nodiscard]] Audit<StateOf<S>> audit(const S& space, const Claim& claim, const Instances<StateOf<S>>& instances,
                                      const Budget& budget = {}) {
    Audit<StateOf<S>> report;
    for (std::size_t size = 0; size < instances.size(); ++size) {
        for (const StateOf<S>& start : instances[size]) {
            const CounterExample<StateOf<S>> found{
                start, size, a_star(Plain<S>{space}, start, budget, Want::cost_only).cost, claim(start)};
            ++report.instances;
            if (found.claimed == found.optimum) continue;
            auto& [count, smallest] = found.claimed ? report.wrong : report.lost;
            ++count;
            const auto rank_of = [](const auto& example) {
                return std::pair{example.size, example.optimum.value_or(~Cost{0})};
            };
            if (!smallest.empty() && rank_of(found) < rank_of(smallest[0])) smallest.clear();
            if (smallest.empty() || rank_of(found) == rank_of(smallest[0])) smallest.push_back(found);
        }
    }
    return report;
}

template <Space S, Space Changed>
[[nodiscard]] Audit<StateOf<S>> audit_space(const S& space, const Changed& changed,
                                            const Instances<StateOf<S>>& instances, const Budget& budget = {}) {
    const auto claim = [&](const StateOf<S>& start) { return a_star(changed, start, budget, Want::cost_only).cost; };
    return audit(space, claim, instances, budget);
}

template <Space S, typename Keeps>
struct Pruned : Plain<S> {
    const Keeps& keeps;

    template <typename Visit>
    void for_each_next(const StateOf<S>& state, const Visit& visit) const {
        this->space.for_each_next(state, [&](const StateOf<S>& next, Cost cost = 1) {
            if (keeps(state, next)) visit(next, cost);
        });
    }
};

template <Space S, typename Bound>
struct Bounded : Plain<S> {
    const Bound& bound;
};

template <Space S, typename Canonical>
struct Folded : Plain<S> {
    const Canonical& canonical;
};

// keeps(state, next) tells whether a move is tried.
template <Space S, typename Keeps>
[[nodiscard]] Audit<StateOf<S>> audit_pruning(const S& space, const Keeps& keeps,
                                              const Instances<StateOf<S>>& instances, const Budget& budget = {}) {
    return audit_space(space, Pruned<S, Keeps>{{space}, keeps}, instances, budget);
}

template <Space S, typename Bound>
[[nodiscard]] Audit<StateOf<S>> audit_bound(const S& space, const Bound& bound, const Instances<StateOf<S>>& instances,
                                            const Budget& budget = {}) {
    return audit_space(space, Bounded<S, Bound>{{space}, bound}, instances, budget);
}

template <Space S, typename Canonical>
[[nodiscard]] Audit<StateOf<S>> audit_canonical(const S& space, const Canonical& canonical,
                                                const Instances<StateOf<S>>& instances, const Budget& budget = {}) {
    return audit_space(space, Folded<S, Canonical>{{space}, canonical}, instances, budget);
}

}  // namespace unvex::search
