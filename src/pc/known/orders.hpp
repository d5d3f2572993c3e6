#pragma once

// The orders in which some placements can be made, as a graph of the sets made so far, and the queues that allow one.

#include <span>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/pc/known/queues.hpp>

namespace unvex::pc {

class Orders {
public:
    // A bit for each placement that has been made. Above those, a caller may keep what else it must remember.
    using State = std::uint64_t;

    static constexpr std::uint32_t no_node = 0;

    explicit Orders(InstructionSet instructions) : instructions_{instructions} {}

    // for_each_step(state, step) calls step(placement, next state, whether it needs a soft drop) for each that can be
    // next. node_of(state) gives a number to remember for the state, at first `no_node`. False if no order is complete.
    template <typename ForEachStep, typename NodeOf>
    bool build(std::span<const Piece> pieces, const ForEachStep& for_each_step, const NodeOf& node_of) {
        nodes_.assign(1, {});
        edges_.clear();
        for (std::uint32_t from = 0; from < nodes_.size() && nodes_[from].placed < pieces.size(); ++from) {
            const Node node = nodes_[from];
            for_each_step(node.state, [&](unsigned placement, State state, bool is_soft) {
                std::uint32_t& to = node_of(state);
                if (to == no_node) {
                    to = static_cast<std::uint32_t>(nodes_.size());
                    nodes_.push_back({state, node.counts + one(pieces[placement]), node.placed + 1});
                }
                edges_.push_back({from, to, static_cast<std::uint8_t>(placement), pieces[placement], is_soft});
            });
        }
        for (const Node& node : nodes_) node_of(node.state) = no_node;
        if (nodes_.back().placed < pieces.size()) return false;
        drop_dead_ends();
        return true;
    }

    // The rest is for after a build that succeeded.

    // False if there are none.
    bool find_covered(const Supply& supply, QueueSet& covered);

    struct Order {
        std::vector<unsigned> placements;
        unsigned soft_drops = 0;
    };

    // One with the fewest soft drops that a queue allows, which must be covered.
    [[nodiscard]] Order easiest_for(std::size_t queue, const Supply& supply) const;

    // The distinct orders of pieces, ascending: all, or those that some queue allows.
    [[nodiscard]] std::vector<Queue> sequences(const Supply* supply, const Budget& budget) const;

private:
    struct Node {
        State state = 0;
        Counts counts = 0;
        unsigned placed = 0;
        bool leads_on = false;
    };

    // In the order of `from`, which is topological.
    struct Edge {
        std::uint32_t from;
        std::uint32_t to;
        std::uint8_t placement;
        Piece piece;
        bool is_soft;
    };

    [[nodiscard]] const std::uint64_t* queues_for(const Edge& edge, const Supply& supply) const {
        return supply.of(edge.piece, nodes_[edge.from].placed, nodes_[edge.from].counts);
    }

    [[nodiscard]] bool is_end(const Node& node) const { return node.placed == nodes_.back().placed; }
    void drop_dead_ends();

    InstructionSet instructions_;
    std::vector<Node> nodes_;
    std::vector<Edge> edges_;
    // The queues that can get to each node.
    std::vector<std::uint64_t> flows_;
    std::vector<std::uint8_t> has_flow_;
};

}  // namespace unvex::pc
