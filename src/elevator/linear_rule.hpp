#pragma once

// With four floors, capacity two and whole pairs, each pair beyond a threshold for its kind adds a constant to the
// optimum. So a table of the states within the thresholds answers for every size. prove() shows that it does.

#include <optional>
#include <string>
#include <string_view>

#include <unvex/core/budget.hpp>
#include <unvex/elevator/census.hpp>

namespace unvex::elevator {

class LinearRule {
public:
    // A move takes from at most two pairs, so counts above a threshold by this much have all the same moves.
    static constexpr unsigned slack = 2;

    // The table must outlive it.
    explicit constexpr LinearRule(std::u16string_view table) : table_{table} {}

    // By a search back from the goal.
    [[nodiscard]] static std::u16string derive_table(const Budget& budget);

    // For a safe state with whole pairs. None if it is unsolvable.
    [[nodiscard]] std::optional<std::uint64_t> moves_from(const LargeCensus& state) const;

    // With each count cut to its threshold and the slack. A move that is optimal here is optimal there.
    [[nodiscard]] static SmallCensus representative_of(const LargeCensus& state);

    [[nodiscard]] std::optional<std::uint64_t> moves_from(const SmallCensus& state) const;

    // Checks that the rule is 0 at the goal, and elsewhere 1 more than after the best move, on every representative.
    // Only the true distance is. One more pair of a kind that is at its threshold and the slack changes neither the
    // moves nor their safety, and adds the same to both sides, so this holds for all sizes. Returns how many states it
    // checked, or throws CheckFailure.
    [[nodiscard]] std::uint64_t prove() const;

private:
    std::u16string_view table_;
};

// With the table that the build derived.
[[nodiscard]] LinearRule built_rule();

}  // namespace unvex::elevator
