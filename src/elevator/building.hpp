#pragma once

// The puzzle as a space for the search library. It leaves out no move.

#include <unvex/core/budget.hpp>
#include <unvex/elevator/census.hpp>

namespace unvex::elevator {

// One item of a load, by the kind that its element has as it is taken. Generators are taken before chips.
struct Pick {
    std::uint8_t generator;
    std::uint8_t chip;
    bool is_chip;
};

// The largest load that a search takes.
inline constexpr unsigned most_capacity = 64;

template <typename Of>
class Building {
public:
    using State = Of;
    static constexpr bool reversible = true;

    // The budget, which must outlive it, can stop the listing of a huge number of loads.
    explicit Building(unsigned floors = usual_floors, unsigned capacity = usual_capacity,
                      const Budget* budget = nullptr)
        : floors_{floors}, capacity_{capacity}, budget_{budget} {}

    [[nodiscard]] bool is_goal(const State& state) const {
        for (unsigned floor = 1; floor < floors_; ++floor) {
            if (state.items_on(floor) > 0) return false;
        }
        return true;
    }

    // Sound: all items below a ceiling must cross it. A trip up takes at most the capacity, and each trip down brings
    // at least one back. Every move crosses one ceiling, so the counts add up.
    [[nodiscard]] unsigned bound(const State& state) const {
        const unsigned gain = std::max(capacity_ - 1, 1U);
        unsigned moves = 0;
        unsigned below = 0;
        for (unsigned floor = 1; floor < floors_; ++floor) {
            below += state.items_on(floor);
            const bool starts_below = state.elevator() <= floor;
            const unsigned rest = starts_below ? below - std::min(below, capacity_) : below;
            moves += 2 * (gain == 1 ? rest : (rest + gain - 1) / gain) + (starts_below && below > 0 ? 1 : 0);
        }
        return moves;
    }

    // Calls visit(next, load) for each move from a safe state.
    template <typename Visit>
    void for_each_move(const State& state, const Visit& visit) const {
        const unsigned from = state.elevator();
        for (const unsigned to : {from + 1, from - 1}) {
            if (to >= 1 && to <= floors_) Loader<Visit>{*this, visit, state, from, to}.run();
        }
    }

    template <typename Visit>
    void for_each_next(const State& state, const Visit& visit) const {
        for_each_move(state, [&](const State& next, std::span<const Pick>) { visit(next); });
    }

private:
    // Tries each load once, by taking its items in a fixed order.
    template <typename Visit>
    class Loader {
    public:
        Loader(const Building& building, const Visit& visit, const State& state, unsigned from,
               unsigned to)  // NOLINT(*-member-init)
            : building_{building}, visit_{visit}, state_{state}, from_{from}, to_{to} {}

        void run() {
            for (unsigned chip = 0; chip < State::side; ++chip) offer(from_, chip, false, state_(from_, chip) > 0);
            // A chip may follow its generator.
            for (unsigned generator = 0; generator < State::side; ++generator) {
                offer(generator, from_, true,
                      state_(generator, from_) > 0 || (generator == to_ && state_(from_, from_) > 0));
            }
            const Dangers dangers{
                static_cast<int>(state_.generators_on(from_)), static_cast<int>(state_.chips_alone_on(from_)),
                static_cast<int>(state_.generators_on(to_)), static_cast<int>(state_.chips_alone_on(to_))};
            state_.counts[0] = static_cast<Count>(to_);
            extend(0, 0, dangers);
        }

    private:
        using Count = std::remove_cvref_t<decltype(State{}.counts[0])>;

        // The generators and the chips alone, on the floor that is left and on the other.
        using Dangers = Vector<int, 16>;

        struct Option {
            Dangers change;
            unsigned old_kind;
            unsigned new_kind;
            Pick pick;
        };

        void offer(unsigned generator, unsigned chip, bool is_chip, bool exists) {
            const auto is = [](bool holds) { return holds ? 1 : 0; };
            options_[options_count_] = {
                is_chip ? Dangers{0, -is(generator != from_), 0, is(generator != to_)}
                        : Dangers{-1, is(chip == from_), 1, -is(chip == to_)},
                generator * State::side + chip,
                is_chip ? generator * State::side + to_ : to_ * State::side + chip,
                {static_cast<std::uint8_t>(generator), static_cast<std::uint8_t>(chip), is_chip}};
            options_count_ += exists ? 1 : 0;
        }

        void extend(unsigned size, unsigned first_option, Dangers before) {
            if (size > 2 && ++long_loads_ % 4096 == 0 && building_.budget_ != nullptr) building_.budget_->check();
            for (unsigned index = first_option; index < options_count_; ++index) {
                const Option& option = options_[index];
                if (state_.counts[option.old_kind] == 0) continue;
                --state_.counts[option.old_kind];
                ++state_.counts[option.new_kind];
                load_[size] = option.pick;
                const Dangers after = before + option.change;
                if ((after[0] == 0 || after[1] == 0) && (after[2] == 0 || after[3] == 0)) {
                    visit_(state_, std::span<const Pick>{load_.data(), size + 1});
                }
                if (size + 1 < building_.capacity_) extend(size + 1, index, after);
                ++state_.counts[option.old_kind];
                --state_.counts[option.new_kind];
            }
        }

        const Building& building_;
        const Visit& visit_;
        State state_;
        unsigned from_;
        unsigned to_;
        std::array<Option, 2 * State::side + 1> options_;
        unsigned options_count_ = 0;
        std::array<Pick, most_capacity> load_;
        unsigned long_loads_ = 0;
    };

    unsigned floors_;
    unsigned capacity_;
    const Budget* budget_;
};

}  // namespace unvex::elevator
