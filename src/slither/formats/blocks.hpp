#pragma once

// The formats that spread a puzzle over several lines. Each reader takes its lines from the front of `lines`, even if
// it then throws InputError, so that the next puzzle can still be read.

#include <span>
#include <string>
#include <vector>

#include <unvex/core/text.hpp>
#include <unvex/slither/formats/entry.hpp>

namespace unvex::slither {

using Lines = std::span<const Line>;

// The lines before the first one, after the very first, that `ends` accepts.
template <typename Ends>
[[nodiscard]] Lines take_until(Lines& lines, const Ends& ends) {
    std::size_t count = 1;
    while (count < lines.size() && !ends(lines[count])) ++count;
    const Lines taken = lines.first(count);
    lines = lines.subspan(count);
    return taken;
}

[[nodiscard]] inline bool has_text(const Line& line) {
    return has_word(line.text);
}

// Whether a line has words rather than cells.
[[nodiscard]] bool is_prose(std::string_view line);

// Throws if a line of words next to a row is more likely another row, without which the grid would come out short.
void refuse_row_with_slips(const Line& line, const Line& neighbour);
void refuse_words_between_rows(const Line& above, const Line& line, const Line& below);

// The two numbers of a line that has the form of a size: `R C` or `RxC`. Else nothing.
[[nodiscard]] std::vector<std::string_view> size_words(const Line& line);

// One grid of letters or tokens under a line with its size, or else all the lines as grids without one.
[[nodiscard]] std::vector<Entry> read_grids(Lines& lines);
[[nodiscard]] std::string plain_grid_of(const Puzzle& puzzle);
[[nodiscard]] std::string token_grid_of(const Puzzle& puzzle);

[[nodiscard]] bool starts_pzprv3(std::string_view line);
[[nodiscard]] Entry read_pzprv3(Lines& lines);
[[nodiscard]] std::string pzprv3_of(const Entry& entry);

[[nodiscard]] bool is_janko(Lines lines);
[[nodiscard]] Entry read_janko(Lines& lines);
[[nodiscard]] std::string janko_of(const Entry& entry);

[[nodiscard]] bool starts_drawing(std::string_view line);
[[nodiscard]] Entry read_drawing(Lines& lines);

// `+` for points, `-` and `|` for lines, and `x` for crosses unless the loop is finished.
[[nodiscard]] std::string drawing_of(const Puzzle& puzzle, const Marks& marks);

// The same for a terminal, with joined lines, and with a finished loop shaded if `colour` is set.
[[nodiscard]] std::string terminal_drawing_of(const Puzzle& puzzle, const Marks& marks, bool colour);

}  // namespace unvex::slither
