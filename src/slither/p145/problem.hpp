#pragma once

// Frontier-CS problem 145: put a digit on each `?` so that the puzzle has one solution, and as many ones as possible.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <unvex/slither/rules.hpp>

namespace unvex::slither::p145 {

inline constexpr Size size{12, 12};
inline constexpr unsigned clue_count = 56;

// clang-format off
inline constexpr std::string_view shape =
    "?   ?   ??? "
    "?? ??  ?   ?"
    "? ? ?  ?   ?"
    "? ? ?  ???? "
    "? ? ?  ?    "
    "?   ?  ?    "
    "            "
    "?  ?   ?????"
    "? ?      ?  "
    "??   ? ? ?  "
    "? ?  ? ? ?  "
    "?  ? ??? ?  ";
// clang-format on

inline constexpr auto clue_cells = [] {
    std::array<unsigned, clue_count> cells{};
    for (unsigned cell = 0, found = 0; cell < shape.size(); ++cell) {
        if (shape[cell] == '?') cells.at(found++) = cell;
    }
    return cells;
}();

// Modes 0 and 1.
enum class Mode : std::uint8_t { with_zeros, without_zeros };

[[nodiscard]] constexpr Clue lowest_clue(Mode mode) {
    return mode == Mode::with_zeros ? 0 : 1;
}

inline constexpr Clue highest_clue = 3;

[[nodiscard]] unsigned ones_in(const Puzzle& board);

// As a contestant prints it.
[[nodiscard]] std::string output_of(const Puzzle& board);

}  // namespace unvex::slither::p145
