#pragma once

// What the searches ask of a user's state space, and what they return. docs/search.md is the manual.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include <unvex/core/budget.hpp>

namespace unvex::search {

// Of a move, at least 1, or of a path.
using Cost = std::uint32_t;

template <typename S>
using StateOf = typename S::State;

// Stands for any visitor of moves. A space calls visit(next), or visit(next, cost).
struct AnyVisitor {
    void operator()(const auto& /*next*/, Cost /*cost*/ = 1) const {}
};

template <typename S>
concept Space = std::equality_comparable<StateOf<S>> && requires(const S& space, const StateOf<S>& state) {
    space.for_each_next(state, AnyVisitor{});
    { space.is_goal(state) } -> std::convertible_to<bool>;
};

// Every move can be undone by a move of the same cost.
template <typename S>
concept Reversible = Space<S> && S::reversible;

template <typename S>
concept Symmetric = Space<S> && requires(const S& space, const StateOf<S>& state) { space.canonical(state); };

struct Statistics {
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;
    std::uint64_t stored = 0;
    std::size_t peak_bytes = 0;
};

template <typename State>
struct Result {
    // None if no goal can be reached.
    std::optional<Cost> cost;
    // From the start to a goal.
    std::vector<State> path;
    Statistics statistics;
};

enum class Want : bool { path, cost_only };

// A reference to the same state, where the space has no symmetry.
template <Space S>
decltype(auto) canonical(const S& space, const StateOf<S>& state) {
    if constexpr (Symmetric<S>) {
        return space.canonical(state);
    } else {
        static_assert(!requires(S& changing) { changing.canonical(state); }, "canonical() must be const");
        return (state);
    }
}

template <Space S>
[[nodiscard]] Cost bound(const S& space, const StateOf<S>& state) {
    if constexpr (requires { space.bound(state); }) {
        return space.bound(state);
    } else {
        static_assert(!requires(S& changing) { changing.bound(state); }, "bound() must be const");
        return 0;
    }
}

template <Space S>
[[nodiscard]] Cost doubt(const S& space, const StateOf<S>& state) {
    if constexpr (requires { space.doubt(state); }) {
        return space.doubt(state);
    } else {
        static_assert(!requires(S& changing) { changing.doubt(state); }, "doubt() must be const");
        return 0;
    }
}

// Both halves of the product, so that every bit of the input reaches every bit of the result.
[[nodiscard]] inline std::uint64_t mixed(std::uint64_t one, std::uint64_t other) {
    __extension__ using Wide = unsigned __int128;
    const Wide product = Wide{one ^ 0xa0761d6478bd642f} * (other ^ 0xe7037ed1a0b428db);
    return static_cast<std::uint64_t>(product >> 64 ^ product);
}

template <Space S>
[[nodiscard, gnu::always_inline]] inline std::uint64_t hash(const S& space, const StateOf<S>& state) {
    using State = StateOf<S>;
    static_assert(
        requires { space.hash(state); } || !requires(S& changing) { changing.hash(state); }, "hash() must be const");
    if constexpr (requires { space.hash(state); }) {
        return mixed(mixed(space.hash(state), 0), 0);
    } else if constexpr (std::is_default_constructible_v<std::hash<State>>) {
        return mixed(mixed(std::hash<State>{}(state), 0), 0);
    } else {
        static_assert(std::has_unique_object_representations_v<State>, "give the space a hash(state)");
        // The last word overlaps the one before. Padding a copy instead would stall the loads that follow.
        const auto word_at = [&](std::size_t byte) {
            constexpr std::size_t size = std::min<std::size_t>(8, sizeof(State));
            std::uint64_t word = 0;
            std::memcpy(
                &word,
                static_cast<const char*>(static_cast<const void*>(&state)) + std::min(byte, sizeof(State) - size),
                size);
            return word;
        };
        std::uint64_t sum = 0;
        for (std::size_t byte = 0; byte < sizeof(State); byte += 16) {
            sum = mixed(word_at(byte), word_at(byte + 8) ^ sum);
        }
        return mixed(sum, 0);
    }
}

// Counts a search's work, and throws once its budget is spent.
class Meter {
public:
    // The budget must outlive it.
    explicit Meter(const Budget& budget) : budget_{budget} { budget.check(); }

    [[nodiscard]] Statistics& statistics() { return statistics_; }

    void check() const { budget_.check(); }
    void count_expansion() { ++statistics_.expanded; }

    void count_move() {
        if (++statistics_.generated % moves_per_check == 0) budget_.check();
    }

    // Before memory is taken, and after it is freed.
    void take(std::size_t bytes);
    void give_back(std::size_t bytes) { bytes_ -= bytes; }

private:
    static constexpr std::uint64_t moves_per_check = 1024;

    const Budget& budget_;
    Statistics statistics_;
    std::size_t bytes_ = 0;
};

// Throws LimitError if it does not fit, and std::invalid_argument for a move that costs nothing.
[[noreturn]] void refuse_cost(Cost move);

[[nodiscard]] inline Cost added(Cost path, Cost move) {
    if (path + move <= path) [[unlikely]] {
        refuse_cost(move);
    }
    return path + move;
}

// Calls visit(next, cost) for each move, and refuses a cost that would be cut to fit.
template <Space S, typename Visit>
void for_each_move(const S& space, const StateOf<S>& state, const Visit& visit) {
    space.for_each_next(state, [&]<std::integral Number = Cost>(const StateOf<S>& next, Number cost = 1) {
        if (!std::in_range<Cost>(cost)) throw std::invalid_argument{"the cost of a move must fit 32 bits"};
        visit(next, static_cast<Cost>(cost));
    });
}

// Follows a path of canonical states from a real start, by the cheapest real moves.
template <Space S>
[[nodiscard]] std::vector<StateOf<S>> real_path(const S& space, const StateOf<S>& start, std::vector<StateOf<S>> path) {
    if constexpr (Symmetric<S>) {
        path[0] = start;
        for (std::size_t step = 1; step < path.size(); ++step) {
            std::optional<std::pair<StateOf<S>, Cost>> best;
            space.for_each_next(path[step - 1], [&](const StateOf<S>& next, Cost cost = 1) {
                if ((!best || cost < best->second) && space.canonical(next) == path[step]) best = {next, cost};
            });
            if (!best) throw CheckFailure{"the canonical form joins states that have different moves"};
            path[step] = best->first;
        }
    }
    return path;
}

}  // namespace unvex::search
