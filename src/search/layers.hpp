#pragma once

// The states around some sources, by their distance in moves.

#include <algorithm>
#include <ranges>
#include <span>
#include <stdexcept>

#include <unvex/search/state_set.hpp>

namespace unvex::search {

template <Space S>
class Layers {
public:
    using State = StateOf<S>;

    // The space and the meter must outlive it.
    Layers(const S& space, std::span<const State> sources, Meter& meter)
        : space_{space}, meter_{meter}, states_{space, meter} {
        for (const State& source : sources) {
            const State state = canonical(space, source);
            if (!find(state)) states_.add(state, hash(space, state));
        }
        sources_ = states_.size();
    }

    [[nodiscard]] const StateSet<S>& states() const { return states_; }

    // The distance of the last layer, and the number of its first state.
    [[nodiscard]] Cost depth() const { return depth_; }
    [[nodiscard]] std::uint32_t last_layer() const { return last_layer_; }
    [[nodiscard]] std::uint32_t last_layer_size() const { return states_.size() - last_layer_; }

    // It knows at least the last two layers.
    [[nodiscard]] std::optional<std::uint32_t> find(const State& state) const {
        return states_.find(state, hash(space_, state));
    }

    // Adds a layer, but stops soon after is_wanted(state) holds for a new state, and returns the number of that one.
    // expect(hash) hears of each some time before, so that it can prefetch.
    template <typename IsWanted, typename Expect = std::identity>
    [[gnu::flatten]] std::optional<std::uint32_t> advance(const IsWanted& is_wanted, const Expect& expect = {}) {
        // Sound: if a move led further back than one layer, its reverse would have put this state in an earlier layer.
        if constexpr (Reversible<S>) states_.may_forget_before(layer_before_);
        std::uint32_t parent = layer_before_ = std::exchange(last_layer_, states_.size());
        ++depth_;
        while (parent < last_layer_) {
            const std::uint32_t first_child = states_.size();
            batches_.push_back({parent, first_child});
            while (parent < last_layer_ && !brood_.is_full()) brood_.add_children_of(parent++, states_, space_, meter_);
            brood_.look_up(
                states_, space_, [](std::uint32_t) {},
                [&](const auto& child, std::optional<std::uint32_t> known) {
                    if (child.cost != 1) {
                        throw std::invalid_argument{"a breadth-first search needs moves that all cost 1"};
                    }
                    if (known) return;
                    static_cast<void>(expect(child.hash));
                    states_.add(child.state, child.hash);
                });
            for (std::uint32_t child = first_child; child < states_.size(); ++child) {
                if (is_wanted(states_[child])) return child;
            }
        }
        return std::nullopt;
    }

    // From a state back to a source. No parent is stored: it is found again, among those of the state's batch.
    [[nodiscard]] std::vector<State> way_back(std::uint32_t number) const {
        std::vector<State> way{states_[number]};
        while (number >= sources_) {
            const auto numbers = std::views::iota(0U, batches_.size());
            const auto is_earlier = [&](std::uint32_t batch) { return batches_[batch].first_child <= number; };
            number = batches_[*std::ranges::partition_point(numbers, is_earlier) - 1].first_parent;
            while (!leads_to(states_[number], way.back())) ++number;
            way.push_back(states_[number]);
        }
        return way;
    }

private:
    struct Batch {
        std::uint32_t first_parent;
        std::uint32_t first_child;
    };

    [[nodiscard]] bool leads_to(const State& from, const State& to) const {
        bool found = false;
        space_.for_each_next(from,
                             [&](const State& next, Cost = 1) { found = found || canonical(space_, next) == to; });
        return found;
    }

    const S& space_;
    Meter& meter_;
    StateSet<S> states_;
    Brood<S> brood_;
    Chunks<Batch> batches_{meter_};
    std::uint32_t sources_ = 0;
    std::uint32_t layer_before_ = 0;
    std::uint32_t last_layer_ = 0;
    Cost depth_ = 0;
};

}  // namespace unvex::search
