#pragma once

#include <algorithm>

#include <unvex/search/cost_list.hpp>
#include <unvex/search/open_list.hpp>
#include <unvex/search/state_set.hpp>

namespace unvex::search {

template <Space S>
class AStar {
public:
    using State = StateOf<S>;

    // Both must outlive it.
    AStar(const S& space, const Budget& budget) : space_{space}, meter_{budget} {}

    Result<State> run(const State& start, Want want) {
        const State first = canonical(space_, start);
        reach({first, hash(space_, first), 0, 0}, 0, std::nullopt);
        // Batches hide cache misses. A small search has none, and a batch would only widen its dive.
        for (open_.pop(1, batch_); !batch_.empty(); open_.pop(std::min(32U, 1 + states_.size() / 8192), batch_)) {
            const std::optional<std::uint32_t> goal = expand_batch();
            if (!goal) continue;
            if (want == Want::cost_only) return {costs_[*goal], {}, meter_.statistics()};
            std::vector<State> path;
            for (std::uint32_t number = *goal; number != 0; number = parent_of(number)) path.push_back(states_[number]);
            path.push_back(first);
            std::ranges::reverse(path);
            return {costs_[*goal], real_path(space_, start, std::move(path)), meter_.statistics()};
        }
        return {std::nullopt, {}, meter_.statistics()};
    }

private:
    using Child = typename Brood<S>::Child;

    // A state is opened again when a cheaper way to it turns up, so the bound need not be consistent.
    void reach(const Child& child, Cost cost, std::optional<std::uint32_t> known) {
        if (known && costs_[*known] <= cost) return;
        if (known) {
            costs_.set(*known, cost);
            if constexpr (!Reversible<S>) parents_[*known] = child.parent;
        } else {
            states_.add(child.state, child.hash);
            costs_.push_back(cost);
            if constexpr (!Reversible<S>) parents_.push_back(child.parent);
        }
        const Cost least = bound(space_, child.state);
        open_.push({known.value_or(states_.size() - 1), cost}, least, least + doubt(space_, child.state));
    }

    // Stops at a goal, and returns it.
    //
    // Sound: when the batch began, some open state lay on a cheapest path with its true cost, and so had an estimate no
    // higher than the optimum. A goal's estimate is its cost.
    [[gnu::flatten]] std::optional<std::uint32_t> expand_batch() {
        for (const OpenList::Entry entry : batch_) {
            costs_.prefetch(entry.number);
            __builtin_prefetch(&states_[entry.number]);
        }
        for (const auto [number, cost] : batch_) {
            if (costs_[number] != cost) continue;
            if (space_.is_goal(states_[number])) return number;
            brood_.add_children_of(number, [](const State&) { return false; }, states_, space_, meter_);
        }
        brood_.look_up(
            states_, space_, [&](std::uint32_t number) { costs_.prefetch(number); },
            [&](const Child& child, std::optional<std::uint32_t> known) {
                reach(child, added(costs_[child.parent], child.cost), known);
            });
        return std::nullopt;
    }

    // In a reversible space, the neighbour that gave a state its cost still has a cost that low.
    [[nodiscard]] std::uint32_t parent_of(std::uint32_t number) const {
        if constexpr (!Reversible<S>) return parents_[number];
        std::optional<std::uint32_t> parent;
        space_.for_each_next(states_[number], [&](const State& next, Cost cost = 1) {
            const State state = canonical(space_, next);
            const std::optional<std::uint32_t> known = states_.find(state, hash(space_, state));
            if (known && std::uint64_t{costs_[*known]} + cost <= costs_[number]) parent = known;
        });
        if (!parent) throw CheckFailure{"the space is said to be reversible, but a move cannot be undone"};
        return *parent;
    }

    const S& space_;
    Meter meter_;
    StateSet<S> states_{space_, meter_};
    CostList costs_{meter_};
    Chunks<std::uint32_t> parents_{meter_};
    OpenList open_{meter_};
    std::vector<OpenList::Entry> batch_;
    Brood<S> brood_;
};

// The cheapest path, if the space's bound is never too high. Without a bound this is Dijkstra's search.
template <Space S>
[[nodiscard]] Result<StateOf<S>> a_star(const S& space, const StateOf<S>& start, const Budget& budget = {},
                                        Want want = Want::path) {
    return AStar{space, budget}.run(start, want);
}

}  // namespace unvex::search
