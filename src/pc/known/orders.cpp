#include <unvex/pc/known/orders.hpp>

#include <ranges>

namespace unvex::pc {
namespace {

// to = (to, if it counts) | (from & allowed). Returns whether that added any.
template <std::size_t Bytes>
bool flow(std::uint64_t* to, bool to_counts, const std::uint64_t* from, const std::uint64_t* allowed,
          std::size_t words) {
    using Words = Vector<std::uint64_t, Bytes>;
    constexpr std::size_t step = Bytes / sizeof(std::uint64_t);
    Words any{};
    std::uint64_t any_in_rest = 0;
    std::size_t word = 0;
    for (; word + step <= words; word += step) {
        const Words added = load<Words>(from + word) & load<Words>(allowed + word);
        store(to + word, to_counts ? added | load<Words>(to + word) : added);
        any |= added;
    }
    for (; word < words; ++word) {
        to[word] = (from[word] & allowed[word]) | (to_counts ? to[word] : 0);
        any_in_rest |= to[word];
    }
    return any_bit(any) || any_in_rest != 0;
}

void add_sequence(Queue sequence, std::vector<Queue>& found, const Budget& budget) {
    found.push_back(sequence);
    if (found.size() % 4096 != 0) return;
    budget.check();
    budget.require_memory(3 * found.size() * sizeof(Queue), "listing the orders of a solution");
}

}  // namespace

void Orders::drop_dead_ends() {
    for (Node& node : nodes_) node.leads_on = is_end(node);
    for (const Edge& edge : edges_ | std::views::reverse) nodes_[edge.from].leads_on |= nodes_[edge.to].leads_on;
    std::erase_if(edges_, [&](const Edge& edge) { return !nodes_[edge.to].leads_on; });
}

bool Orders::find_covered(const Supply& supply, QueueSet& covered) {
    const std::size_t words = covered.words().size();
    flows_.resize(std::max(flows_.size(), nodes_.size() * words));
    has_flow_.assign(nodes_.size(), 0);
    has_flow_[0] = 1;
    bool is_covered = false;
    vectorised(instructions_, [&](auto bytes) {
        for (const Edge& edge : edges_) {
            const std::uint64_t* allowed = queues_for(edge, supply);
            if (allowed == nullptr || has_flow_[edge.from] == 0) continue;
            const std::uint64_t* from = edge.from == 0 ? allowed : &flows_[edge.from * words];
            if (is_end(nodes_[edge.to])) {
                is_covered |= flow<bytes>(covered.words().data(), is_covered, from, allowed, words);
            } else if (flow<bytes>(&flows_[edge.to * words], has_flow_[edge.to] != 0, from, allowed, words)) {
                has_flow_[edge.to] = 1;
            }
        }
    });
    return is_covered;
}

Orders::Order Orders::easiest_for(std::size_t queue, const Supply& supply) const {
    constexpr unsigned never = 1000;
    std::vector<std::pair<unsigned, const Edge*>> best(nodes_.size(), {never, nullptr});
    for (std::size_t node = 0; node < nodes_.size(); ++node) best[node].first = is_end(nodes_[node]) ? 0 : never;
    for (const Edge& edge : edges_ | std::views::reverse) {
        const std::uint64_t* allowed = queues_for(edge, supply);
        if (allowed == nullptr || (allowed[queue / 64] >> queue % 64 & 1) == 0) continue;
        const unsigned soft_drops = best[edge.to].first + (edge.is_soft ? 1 : 0);
        if (soft_drops <= best[edge.from].first) best[edge.from] = {soft_drops, &edge};
    }
    Order order{{}, best[0].first};
    for (const Edge* edge = best[0].second; edge != nullptr; edge = best[edge->to].second) {
        order.placements.push_back(edge->placement);
    }
    return order;
}

// Follows at once all the nodes that a sequence leads to, since equal pieces can be played in very many orders.
std::vector<Queue> Orders::sequences(const Supply* supply, const Budget& budget) const {
    const std::size_t words = supply == nullptr ? 0 : (supply->queues() + 63) / 64;
    const unsigned length = nodes_.back().placed;
    // By the pieces placed: the steps that can come next, and the queues that have got there.
    std::vector<std::vector<std::pair<Piece, std::uint32_t>>> steps(length + 1);
    std::vector<std::uint64_t> queues((length + 1) * words, ~std::uint64_t{0});
    std::vector<Queue> found;
    const auto add_steps = [&](std::uint32_t node) {
        for (const Edge& edge : std::ranges::equal_range(edges_, node, {}, &Edge::from)) {
            steps[nodes_[node].placed].emplace_back(edge.piece, edge.to);
        }
    };
    const auto is_supplied = [&](Piece piece, const Node& from) {
        if (supply == nullptr) return true;
        const std::uint64_t* allowed = supply->of(piece, from.placed, from.counts);
        std::uint64_t* before = &queues[from.placed * words];
        return allowed != nullptr && flow<narrowest_register>(before + words, false, before, allowed, words);
    };
    const auto follow = [&](const auto& self, const Node& node, Queue sequence) -> void {
        if (node.placed == length) return add_sequence(sequence, found, budget);
        auto& next = steps[node.placed];
        std::ranges::sort(next);
        next.erase(std::ranges::unique(next).begin(), next.end());
        for (auto first = next.begin(), end = first; first != next.end(); first = end) {
            end = std::find_if(first, next.end(), [&](const auto& step) { return step.first != first->first; });
            if (!is_supplied(first->first, node)) continue;
            steps[node.placed + 1].clear();
            std::for_each(first, end, [&](const auto& step) { add_steps(step.second); });
            self(self, nodes_[first->second], sequence << 3 | id(first->first));
        }
    };
    add_steps(0);
    follow(follow, nodes_[0], 0);
    return found;
}

}  // namespace unvex::pc
