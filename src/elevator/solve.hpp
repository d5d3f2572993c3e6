#pragma once

#include <optional>
#include <string_view>

#include <unvex/core/budget.hpp>
#include <unvex/elevator/linear_rule.hpp>

namespace unvex::elevator {

// Illegal means that a floor is unsafe at the start.
enum class Verdict : std::uint8_t { solved, unsolvable, illegal };

[[nodiscard]] std::string_view name_of(Verdict verdict);

struct Answer {
    Verdict verdict = Verdict::solved;
    std::uint64_t steps = 0;
    // For puzzle_of(part, puzzle). It has passed the checker.
    std::optional<Plan> plan{};
};

enum class Detail : bool { steps, plan };

// The fewest steps, by the linear rule where that holds and else by a search. Throws InputError past a search's limits.
[[nodiscard]] Answer solve(const Puzzle& puzzle, Part part, Detail detail, const Budget& budget,
                           const LinearRule& rule = built_rule());

}  // namespace unvex::elevator
