#pragma once

// The states around some sources, by their distance in moves.

#include <algorithm>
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
            if (!find(state)) add(state, hash(space, state), 0);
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
            while (parent < last_layer_ && !brood_.is_full()) expand(parent++);
            brood_.look_up(
                states_, space_, [](std::uint32_t) {},
                [&](const auto& child, std::optional<std::uint32_t> known) {
                    if (child.cost != 1) {
                        throw std::invalid_argument{"a breadth-first search needs moves that all cost 1"};
                    }
                    if (known) return;
                    static_cast<void>(expect(child.hash));
                    add(child.state, child.hash, child.parent);
                });
            for (std::uint32_t child = first_child; child < states_.size(); ++child) {
                if (is_wanted(states_[child])) return child;
            }
        }
        return std::nullopt;
    }

    // From a state back to a source. The first state that leads to another is its parent.
    [[nodiscard]] std::vector<State> way_back(std::uint32_t number) const {
        std::vector<State> way{states_[number]};
        std::uint32_t parent = last_parent_;
        for (std::uint32_t child = states_.size() - 1; number >= sources_;) {
            for (; child > number; --child) parent -= strides_[child];
            for (number = parent; !leads_to(states_[number], way.back());) ++number;
            way.push_back(states_[number]);
        }
        return way;
    }

private:
    void add(const State& state, std::uint64_t hash, std::uint32_t parent) {
        const auto stride = static_cast<std::uint8_t>(std::min(parent - last_parent_, 255U));
        strides_.push_back(stride);
        last_parent_ += stride;
        states_.add(state, hash);
    }

    // In order. In a reversible space one move of each state leads back to where it came from.
    void expand(std::uint32_t parent) {
        const State& grandparent = states_[grandparent_ += strides_[parent]];
        const auto is_known = [&](const State& child) { return Reversible<S> && child == grandparent; };
        brood_.add_children_of(parent, is_known, states_, space_, meter_);
    }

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
    // Parents come in order, so a byte tells how far a state's parent is from the one before. Their sum is the parent's
    // number, or for a while after a longer gap a lower one.
    Chunks<std::uint8_t> strides_{meter_};
    // That sum for the last state that was added, and for the last that was expanded.
    std::uint32_t last_parent_ = 0;
    std::uint32_t grandparent_ = 0;
    std::uint32_t sources_ = 0;
    std::uint32_t layer_before_ = 0;
    std::uint32_t last_layer_ = 0;
    Cost depth_ = 0;
};

}  // namespace unvex::search
