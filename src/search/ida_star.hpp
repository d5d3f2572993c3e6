#pragma once

#include <algorithm>
#include <limits>

#include <unvex/search/space.hpp>

namespace unvex::search {

// Depth-first searches with a rising limit on the estimate. It keeps its own stack, so a path may be of any length.
template <Space S>
class IdaStar {
public:
    using State = StateOf<S>;

    // Both must outlive it.
    IdaStar(const S& space, const Budget& budget) : space_{space}, meter_{budget} {}

    Result<State> run(const State& start) {
        for (std::uint64_t limit = bound(space_, start); limit != no_limit;) {
            next_limit_ = no_limit;
            if (const std::optional<Cost> cost = search(canonical(space_, start), limit)) {
                return {cost, real_path(space_, start, std::move(path_)), meter_.statistics()};
            }
            limit = next_limit_;
        }
        return {std::nullopt, {}, meter_.statistics()};
    }

private:
    static constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

    struct Node {
        State state;
        Cost cost;
        std::uint32_t depth;
    };

    // The hashes spare nearly all comparisons with the path.
    [[nodiscard]] bool is_on_path(const State& state, std::uint16_t mark) const {
        return on_path_[mark] > 0 && std::ranges::find(path_, state) != path_.end();
    }

    [[nodiscard]] std::uint16_t mark_of(const State& state) const { return hash(space_, state) % marks; }

    void go_to(Node& node) {
        for (; path_.size() > node.depth; path_.pop_back(), marks_.pop_back()) --on_path_[marks_.back()];
        ++on_path_[marks_.emplace_back(mark_of(node.state))];
        path_.push_back(std::move(node.state));
        if (path_.size() + waiting_.size() > charged_) [[unlikely]] {
            meter_.take(2 * charged_ * sizeof(Node));
            charged_ *= 2;
        }
    }

    // Sound: a cheapest path never comes back to a state, so such moves are left out, even from the next limit. That
    // also ends the search of a finite space with no goal.
    [[gnu::flatten]] std::optional<Cost> search(const State& start, std::uint64_t limit) {
        waiting_ = {{start, 0, 0}};
        while (!waiting_.empty()) {
            const Cost cost = waiting_.back().cost;
            const std::uint32_t depth = waiting_.back().depth;
            go_to(waiting_.back());
            waiting_.pop_back();
            if (space_.is_goal(path_.back())) return cost;
            meter_.count_expansion();
            for_each_move(space_, path_.back(), [&](const State& next, Cost move) {
                meter_.count_move();
                const State& state = canonical(space_, next);
                if (depth > 0 && state == path_[depth - 1]) return;
                const std::uint64_t estimate = std::uint64_t{added(cost, move)} + bound(space_, state);
                if (estimate >= next_limit_ || is_on_path(state, mark_of(state))) return;
                if (estimate > limit) {
                    next_limit_ = estimate;
                } else {
                    waiting_.push_back({state, cost + move, depth + 1});
                }
            });
        }
        return std::nullopt;
    }

    static constexpr std::size_t marks = 8192;

    const S& space_;
    Meter meter_;
    std::uint64_t next_limit_ = no_limit;
    std::vector<Node> waiting_;
    std::vector<State> path_;
    std::vector<std::uint16_t> marks_;
    std::vector<std::uint32_t> on_path_ = std::vector<std::uint32_t>(marks);
    std::size_t charged_ = 256;
};

// As a_star(), in next to no memory. It visits a state once for each path to it, so it suits spaces with few cycles.
template <Space S>
[[nodiscard]] Result<StateOf<S>> ida_star(const S& space, const StateOf<S>& start, const Budget& budget = {}) {
    return IdaStar{space, budget}.run(start);
}

}  // namespace unvex::search
