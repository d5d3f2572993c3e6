#pragma once

#include <algorithm>
#include <limits>

#include <unvex/search/space.hpp>

namespace unvex::search {

// Depth-first searches with a rising limit on the estimate. It keeps its own stack, so a path may be of any length.
//
// It expands a batch of nodes together, so that their steps overlap, and searches below all their children before it
// takes the next batch of that depth. The stack thus holds many neighbours of the path, and catches many duplicates.
template <Space S>
class IdaStar {
public:
    using State = StateOf<S>;

    // Both must outlive it.
    IdaStar(const S& space, const Budget& budget) : space_{space}, meter_{budget} {}

    Result<State> run(const State& start) {
        for (std::uint64_t limit = bound(space_, start); limit != no_limit; limit = next_limit_) {
            const std::uint32_t goal = search(canonical(space_, start), limit);
            if (goal == none) continue;
            std::vector<State> path;
            for (std::uint32_t node = goal; node != none; node = nodes_[node].parent) {
                path.push_back(nodes_[node].state);
            }
            std::ranges::reverse(path);
            return {nodes_[goal].cost, real_path(space_, start, std::move(path)), meter_.statistics()};
        }
        return {std::nullopt, {}, meter_.statistics()};
    }

private:
    static constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();
    static constexpr std::uint32_t none = ~0U;
    static constexpr std::size_t chains = 16'384;
    static constexpr std::uint32_t widest_batch = 128;

    struct Node {
        State state;
        Cost cost;
        std::uint32_t parent;
        // Its hash, and the last node before it on the stack that has the same.
        std::uint32_t chain = 0;
        std::uint32_t before = none;
    };

    // The children of one batch, up to the first of the next frame. Those from `next` on have yet to be expanded.
    struct Frame {
        std::uint32_t first;
        std::uint32_t next;
    };

    // Returns a goal within the limit, or none.
    [[gnu::flatten]] std::uint32_t search(const State& start, std::uint64_t limit) {
        next_limit_ = no_limit;
        if (nodes_.empty()) nodes_.push_back({start, 0, none});
        push_frame(1);
        while (!frames_.empty()) {
            const std::uint32_t first = frames_.back().next;
            const std::uint32_t last = frames_.back().next += std::min(size_ - first, batch_size());
            std::uint32_t end = size_;
            for (std::uint32_t node = first; node < last; ++node) {
                if (space_.is_goal(nodes_[node].state)) return node;
                end = add_children_of(node, end, limit);
            }
            first == last ? pop_frame() : push_frame(end);
        }
        return none;
    }

    // A batch would only widen the dive of a small search.
    [[nodiscard]] std::uint32_t batch_size() {
        return static_cast<std::uint32_t>(
            std::min<std::uint64_t>(widest_batch, 1 + meter_.statistics().expanded / 1024));
    }

    // Writes those within the limit from `end` on, and returns their end. Whether a child is within it cannot be
    // predicted, so no branch depends on that.
    std::uint32_t add_children_of(std::uint32_t parent, std::uint32_t end, std::uint64_t limit) {
        meter_.count_expansion();
        const Node node = nodes_[parent];
        const State grandparent = nodes_[node.parent == none ? parent : node.parent].state;
        for_each_move(space_, node.state, [&](const State& next, Cost move) {
            meter_.count_move();
            const State& state = canonical(space_, next);
            if (state == grandparent) return;
            if (end == nodes_.size()) [[unlikely]] {
                grow();
            }
            nodes_[end] = {state, added(node.cost, move), parent};
            const std::uint64_t estimate = std::uint64_t{nodes_[end].cost} + bound(space_, state);
            end += estimate <= limit ? 1 : 0;
            // For an estimate within the limit, the difference wraps round to more than any other.
            next_limit_ = limit + 1 + std::min(estimate - limit - 1, next_limit_ - limit - 1);
        });
        return end;
    }

    [[gnu::noinline]] void grow() {
        if (nodes_.size() > none / 2) throw LimitError{"the search has more than 2^31 states on its stack"};
        meter_.take(2 * nodes_.size() * sizeof(Node));
        nodes_.resize(2 * nodes_.size(), Node{nodes_[0]});
    }

    // Sound: the other node is searched below, earlier or later, with at least as much of the limit to spare. No path
    // comes back to a state, so the search of a finite space with no goal ends.
    [[nodiscard]] bool has_twin_as_cheap(const Node& node) const {
        for (std::uint32_t other = node.before; other != none; other = nodes_[other].before) {
            if (nodes_[other].state == node.state) return nodes_[other].cost <= node.cost;
        }
        return false;
    }

    // Of the children that lie between the stack and `end`.
    void push_frame(std::uint32_t end) {
        frames_.push_back({size_, size_});
        for (std::uint32_t child = size_; child < end; ++child) {
            Node& node = nodes_[size_] = nodes_[child];
            node.chain = hash(space_, node.state) % chains;
            node.before = last_in_chain_[node.chain];
            if (!has_twin_as_cheap(node)) last_in_chain_[node.chain] = size_++;
        }
    }

    void pop_frame() {
        while (size_ > frames_.back().first) {
            const Node& node = nodes_[--size_];
            last_in_chain_[node.chain] = node.before;
        }
        frames_.pop_back();
    }

    const S& space_;
    Meter meter_;
    std::uint64_t next_limit_ = no_limit;
    // The stack, up to `size_`.
    std::vector<Node> nodes_;
    std::uint32_t size_ = 0;
    std::vector<Frame> frames_;
    std::vector<std::uint32_t> last_in_chain_ = std::vector<std::uint32_t>(chains, none);
};

// As a_star(), in next to no memory. It may visit a state once for each path to it, so it suits spaces with few cycles.
template <Space S>
[[nodiscard]] Result<StateOf<S>> ida_star(const S& space, const StateOf<S>& start, const Budget& budget = {}) {
    return IdaStar{space, budget}.run(start);
}

}  // namespace unvex::search
