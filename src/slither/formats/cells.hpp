#pragma once

// What the formats share: clues as letters, and sizes. The readers throw InputError.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <unvex/core/text.hpp>
#include <unvex/slither/rules.hpp>

namespace unvex::slither {

// A digit up to 4, or one of `.-_?` for no clue.
[[nodiscard]] std::optional<Clue> clue_in(char letter);
[[nodiscard]] Clue read_clue(std::string_view word, std::size_t line);

[[nodiscard]] char letter_of(Clue clue, char blank = '.');

// Row by row.
[[nodiscard]] std::string letters_of(const Puzzle& puzzle, char blank = '.');
[[nodiscard]] std::string letters_of(const Loop& loop, char inside = '1', char outside = '0');

// A line for each row, with `gap` between its letters and `end` after them.
[[nodiscard]] std::string in_rows(std::string_view letters, unsigned cols, std::string_view gap,
                                  std::string_view end = "\n");

// `RxC`, or `N` for a square.
[[nodiscard]] Size read_size(std::string_view word);

// From two words that must be numbers.
[[nodiscard]] Size read_size(std::string_view rows, std::string_view cols);

// `1` or `x` for a cell inside the loop, and `0`, `-` or `.` for one outside.
[[nodiscard]] std::optional<Loop> loop_in(std::string_view letters, Size size);

}  // namespace unvex::slither
