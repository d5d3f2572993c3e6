#pragma once

#include <unvex/picture/figure.hpp>
#include <unvex/stones/rules.hpp>

namespace unvex::stones {

// In a page, with a step for each number that shows its sum.
[[nodiscard]] picture::Figure picture_of(const Board& board, picture::Medium medium);

}  // namespace unvex::stones
