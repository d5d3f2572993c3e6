#pragma once

// Cuts a proof into tasks that depend on nothing but the number of ones, so that any machine makes the same.

#include <cstdint>
#include <span>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/stones/moves.hpp>

namespace unvex::stones {

inline constexpr unsigned most_ones_to_prove = 7;

// The plan is sound for scores below this, which a proof checks.
inline constexpr unsigned score_assumed_unreached = 94;

class Plan {
public:
    // A position, as a move from an earlier one.
    struct Node {
        unsigned parent;
        Field::Move move;
        std::uint8_t symmetries;
        std::uint8_t ones;
        // If the move starts a detached group: its distance from the 2. Else 0.
        std::uint8_t detached;
    };

    Plan(unsigned ones, const Budget& budget);

    // The positions with few ones, from which the tasks branch off. The first has no stones, and is no position.
    [[nodiscard]] std::span<const Node> trunk() const { return trunk_; }

    // In a shuffled order, so that any share of them is a fair sample.
    [[nodiscard]] std::size_t tasks() const { return tasks_.size(); }

    // Positions to play out, all with the same `detached`.
    [[nodiscard]] std::span<const Node> task(std::size_t number) const {
        return std::span{branches_}.subspan(tasks_[number].first, tasks_[number].second);
    }

    // Sets a field to a node's position.
    void go_to(const Node& node, Field& field) const;

    // Differs between plans that cut the work differently.
    [[nodiscard]] std::uint64_t fingerprint() const;

private:
    void grow(Field& field, unsigned parent, Symmetries before);
    [[nodiscard]] std::int64_t detached_reach(const Field& field) const;
    void cut_into_tasks();

    unsigned ones_;
    Budget budget_;
    std::vector<Node> trunk_;
    std::vector<Node> branches_;
    // The first branch, and how many.
    std::vector<std::pair<unsigned, unsigned>> tasks_;
};

}  // namespace unvex::stones
