#pragma once

#include <array>
#include <optional>

#include <unvex/slither/deduce/deducer.hpp>

namespace unvex::slither {

inline constexpr std::array all_difficulties{Difficulty::easy, Difficulty::normal, Difficulty::tricky,
                                             Difficulty::hard};

struct Rating {
    // The first level whose deductions solve the puzzle, if any does.
    std::optional<Difficulty> difficulty;
    // The edges that each level settles beyond those of the levels before it.
    std::array<unsigned, all_difficulties.size()> edges{};
    unsigned failed_trials = 0;
};

[[nodiscard]] Rating rate(const Puzzle& puzzle);

}  // namespace unvex::slither
