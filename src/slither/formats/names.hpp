#pragma once

// Words for the parts of a board. Rows and columns are counted from 1.

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <unvex/core/text.hpp>
#include <unvex/slither/check.hpp>
#include <unvex/slither/deduce/deducer.hpp>

namespace unvex::slither {

// In the order of Difficulty.
inline constexpr std::array<std::string_view, 4> difficulty_names{"easy", "normal", "tricky", "hard"};

// What no level's deductions reach is extreme.
[[nodiscard]] constexpr std::string_view difficulty_name(std::optional<Difficulty> level) {
    return level ? difficulty_names[static_cast<std::size_t>(*level)] : "extreme";
}

// In the order of Symmetry.
inline constexpr std::array<std::string_view, 6> symmetry_names{"none",   "half-turn",   "quarter-turn",
                                                                "mirror", "two-mirrors", "diagonal"};

inline constexpr std::array<std::string_view, 4> side_names{"top", "right", "bottom", "left"};

// An edge as the side of a cell of the board.
struct SideOfCell {
    unsigned cell;
    unsigned side;
};

[[nodiscard]] SideOfCell side_of_cell(Size size, unsigned edge);

// `r2c3`
[[nodiscard]] std::string cell_name(Size size, unsigned cell);

// `the 3 at r2c3`, or the cell's name if it has no clue.
[[nodiscard]] std::string clue_name(const Puzzle& puzzle, unsigned cell);

// `the top of r2c3`
[[nodiscard]] std::string edge_name(Size size, unsigned edge);

// `the top left corner of r2c3`
[[nodiscard]] std::string point_name(Size size, unsigned row, unsigned col);

[[nodiscard]] std::string describe(const Fault& fault, const Puzzle& puzzle);

}  // namespace unvex::slither
