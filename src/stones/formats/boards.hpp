#pragma once

// Boards as text: grids with dots, zeros or boxes for the empty cells, and entries of Al Zimmermann's contest.

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <unvex/stones/check.hpp>

namespace unvex::stones {

// A board as someone wrote it down, right or wrong. Its first row and column are 0.
struct WrittenBoard {
    std::size_t line;
    std::vector<Stone> stones;
};

// Every board of a file, in any format. Throws InputError.
[[nodiscard]] std::vector<WrittenBoard> read_boards(std::string_view text);

enum class Format : std::uint8_t { dots, zeros, boxes, contest, colons };

inline constexpr std::array<std::string_view, 5> format_names{"dots", "zeros", "boxes", "contest", "colons"};

// The most rows or columns that a board can be written with.
inline constexpr std::int64_t widest_written = 2000;

// Without the end of its last line. Throws InputError if the stones lie too far apart.
[[nodiscard]] std::string written(const Board& board, Format format);

// What goes between two boards.
[[nodiscard]] std::string_view separator_of(Format format);

}  // namespace unvex::stones
