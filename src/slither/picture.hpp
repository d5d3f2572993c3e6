#pragma once

#include <span>

#include <unvex/picture/figure.hpp>
#include <unvex/slither/rules.hpp>
#include <unvex/slither/setting/ambiguity.hpp>
#include <unvex/slither/setting/hint.hpp>

namespace unvex::slither {

// With no loop, with one, or with two and where they differ. `extra` are clues that the puzzle could gain.
[[nodiscard]] picture::Drawing picture_of(const Puzzle& puzzle, std::span<const Loop> loops,
                                          std::span<const Settlement::NewClue> extra = {});

// The marks, which may be empty, and a step for each hint that adds to them. It stops at the last, which stands out.
[[nodiscard]] picture::Figure picture_of(const Puzzle& puzzle, const Marks& marks, std::span<const Hint> hints,
                                         picture::Medium medium);

}  // namespace unvex::slither
