#pragma once

#include <bit>

#include <unvex/slither/rules.hpp>

namespace unvex::slither {

// Whether moving one cell to the other side leaves one simple loop. It does when the loop passes the cell once, along
// one to three of its sides, since the new stretch then touches no other part.
[[nodiscard]] inline bool can_flip(const Loop& loop, Size size, unsigned cell) {
    constexpr std::array<std::array<unsigned, 2>, 8> ring{
        {{~0U, 0}, {~0U, 1}, {0, 1}, {1, 1}, {1, 0}, {1, ~0U}, {0, ~0U}, {~0U, ~0U}}};
    unsigned inside = 0;
    for (const auto& [down, across] : ring) {
        const unsigned row = cell / size.cols + down;
        const unsigned col = cell % size.cols + across;
        inside = inside << 1 | (row < size.rows && col < size.cols ? loop[size.cell(row, col)] : 0U);
    }
    const unsigned beside = inside & 0xaa;
    return beside != 0 && beside != 0xaa && std::popcount((inside ^ (inside >> 1 | inside << 7)) & 0xff) == 2;
}

}  // namespace unvex::slither
