#pragma once

#include <algorithm>
#include <deque>
#include <map>

#include <unvex/search/state_set.hpp>

namespace unvex::search {

// The states to expand, by the least cost that a path through them could have. Of equals the newest goes first, which
// dives for the goal once the bound is exact.
class OpenList {
public:
    struct Entry {
        std::uint32_t number;
        // When it was queued. If a cheaper way has been found since, the entry is stale.
        Cost cost;
    };

    // The meter must outlive it.
    explicit OpenList(Meter& meter) : meter_{meter} {}

    [[nodiscard]] bool empty() const { return stacks_.empty(); }
    [[nodiscard]] std::uint64_t least() const { return stacks_.begin()->first; }

    void push(std::uint64_t estimate, Entry entry) {
        const auto [stack, is_new] = stacks_.try_emplace(estimate);
        if (is_new) meter_.take(bytes_for_stack);
        if (++size_ > charged_) {
            meter_.take(entries_per_charge * sizeof(Entry));
            charged_ += entries_per_charge;
        }
        stack->second.push_back(entry);
    }

    Entry pop() {
        std::deque<Entry>& stack = stacks_.begin()->second;
        const Entry entry = stack.back();
        stack.pop_back();
        --size_;
        if (stack.empty()) {
            stacks_.erase(stacks_.begin());
            meter_.give_back(bytes_for_stack);
        }
        return entry;
    }

private:
    static constexpr std::size_t bytes_for_stack = 768;
    static constexpr std::size_t entries_per_charge = 4096;

    Meter& meter_;
    std::map<std::uint64_t, std::deque<Entry>> stacks_;
    std::size_t size_ = 0;
    std::size_t charged_ = 0;
};

template <Space S>
class AStar {
public:
    using State = StateOf<S>;

    // Both must outlive it.
    AStar(const S& space, const Budget& budget) : space_{space}, meter_{budget} {}

    Result<State> run(const State& start, Want want) {
        const State first = canonical(space_, start);
        reach({first, hash(space_, first), 0, 0}, 0, std::nullopt);
        while (!open_.empty()) {
            const std::optional<std::uint32_t> goal = expand_some();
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
        if (!known) {
            states_.add(child.state, child.hash);
            costs_.push_back(cost);
            if constexpr (!Reversible<S>) parents_.push_back(child.parent);
        }
        const std::uint32_t number = known.value_or(states_.size() - 1);
        costs_[number] = cost;
        if constexpr (!Reversible<S>) parents_[number] = child.parent;
        open_.push(std::uint64_t{cost} + bound(space_, child.state), {number, cost});
    }

    // Expands some states of the least estimate, or returns a goal among them.
    //
    // Sound: when the batch began, some open state lay on a cheapest path with its true cost, and so had an estimate no
    // higher than the optimum. A goal's estimate is its cost.
    std::optional<std::uint32_t> expand_some() {
        const std::uint64_t least = open_.least();
        // Batches hide cache misses. A small search has none, and a batch would only widen its dive.
        const std::size_t most = std::min<std::size_t>(32, 1 + states_.size() / 16'384);
        batch_.clear();
        while (batch_.size() < most && !open_.empty() && open_.least() == least) {
            const OpenList::Entry entry = batch_.emplace_back(open_.pop());
            __builtin_prefetch(&costs_[entry.number]);
            __builtin_prefetch(&states_[entry.number]);
        }
        for (const auto [number, cost] : batch_) {
            if (costs_[number] != cost) continue;
            if (space_.is_goal(states_[number])) return number;
            brood_.add_children_of(number, states_, space_, meter_);
        }
        brood_.look_up(
            states_, space_, [&](std::uint32_t number) { __builtin_prefetch(&costs_[number]); },
            [&](const Child& child, std::optional<std::uint32_t> known) { reach(child, added(costs_[child.parent], child.cost), known); });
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
    Chunks<Cost> costs_{meter_};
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
