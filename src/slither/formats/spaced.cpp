// Grids with a space for no clue. One row of them can look like a size, a list's line or a row of tokens, so they are
// told by all their rows together, before anything else is read.

#include <algorithm>
#include <array>

#include <unvex/core/errors.hpp>
#include <unvex/slither/formats/blocks.hpp>
#include <unvex/slither/formats/one_line.hpp>

namespace unvex::slither {
namespace {

// Other formats' signs for a blank, and their separators.
constexpr std::string_view foreign_marks = ".-_?,;\t|\"+/:";

bool may_be_row(const Line& line) {
    return !line.text.empty() && line.text.find_first_of(foreign_marks) == std::string_view::npos &&
           !is_prose(line.text);
}

std::string_view without_last_gap(std::string_view row) {
    return row.substr(0, row.find_last_not_of(' ') + 1);
}

bool is_listed(const Line& line) {
    try {
        return read_list_line(words_of(line.text)).has_value();
    } catch (const InputError&) {
        return false;
    }
}

// Whether some two lines of a kind have their gaps in different places, which columns of tokens never have.
template <typename IsOfKind>
bool gaps_differ(Lines rows, const IsOfKind& is_of_kind) {
    const auto first = std::ranges::find_if(rows, is_of_kind);
    const std::string_view model = first == rows.end() ? "" : without_last_gap(first->text);
    const auto is_gap = [](char letter) { return letter == ' '; };
    return std::any_of(first, rows.end(), [&](const Line& row) {
        return is_of_kind(row) && !std::ranges::equal(without_last_gap(row.text), model, {}, is_gap, is_gap);
    });
}

// Tokens with one left out have their digits in every second column.
bool uses_odd_and_even_columns(Lines rows) {
    std::array<bool, 2> used{};
    for (const Line& row : rows) {
        for (std::size_t place = 0; place < row.text.size(); ++place) used[place % 2] |= row.text[place] != ' ';
    }
    return used[0] && used[1];
}

// A line of spaces is a row only if it is as long as the first with a clue.
std::vector<Line> rows_in(Lines run) {
    const auto first = std::ranges::find_if(run, has_text);
    std::vector<Line> rows;
    std::ranges::copy_if(run, std::back_inserter(rows), [&](const Line& line) {
        return first != run.end() && (has_text(line) || line.text.size() == first->text.size());
    });
    return rows;
}

// The lines of a size and of the rows that fit it exactly, or 0.
std::size_t sized_grid_at(Lines lines) {
    const std::vector<std::string_view> size = size_words(lines[0]);
    if (size.empty() || number_in(size[0]) >= std::min<std::size_t>(lines.size(), longest_side + 1)) return 0;
    const Lines grid = lines.first(1 + number_in(size[0]).value_or(0));
    const bool fits =
        std::ranges::all_of(grid.subspan(1), [&](const Line& row) { return row.text.size() == number_in(size[1]); });
    return fits && gaps_differ(grid, has_text) ? grid.size() : 0;
}

bool is_whole_grid(Lines rows) {
    return std::ranges::all_of(rows, [&](const Line& row) { return row.text.size() == rows[0].text.size(); }) &&
           gaps_differ(rows, may_be_row) && !std::ranges::all_of(rows, is_listed);
}

// Such as an editor leaves that cuts the spaces from the ends of lines. With dots it is refused for its short rows.
bool is_ragged_grid(Lines rows) {
    return gaps_differ(rows, [](const Line& row) {
        const std::string_view inner = trimmed(row.text);
        const std::size_t words = words_of(inner).size();
        const bool is_uneven = inner.find("  ") != std::string_view::npos || (words > 2 && inner.size() >= 2 * words);
        return is_uneven && inner.find_first_not_of(" 01234") == std::string_view::npos && !is_listed(row);
    });
}

// Rows with no other line between them but for an empty one between two that are equally long.
Lines take_run(Lines& lines) {
    return take_until(lines, [end = lines.data() + lines.size()](const Line& line) {
        const Line* here = &line;
        if (!line.text.empty()) return !may_be_row(line);
        return here + 1 == end || !may_be_row(here[1]) || here[1].text.size() != here[-1].text.size();
    });
}

}  // namespace

std::vector<std::size_t> dot_spaced_grids(Lines lines, std::string& text) {
    std::vector<std::size_t> padded;
    const auto dot = [&](Lines rows) {
        for (const Line& row : rows) {
            std::ranges::replace(
                std::span{text}.subspan(static_cast<std::size_t>(row.text.data() - text.data()), row.text.size()), ' ',
                '.');
        }
    };
    while (!lines.empty()) {
        if (!may_be_row(lines[0])) {
            lines = lines.subspan(1);
            continue;
        }
        Lines run = take_run(lines);
        for (std::size_t count = 0; !run.empty() && (count = sized_grid_at(run)) > 0; run = run.subspan(count)) {
            dot(run.subspan(1, count - 1));
        }
        const std::vector<Line> rows = rows_in(run);
        if (!uses_odd_and_even_columns(rows) || (!is_whole_grid(rows) && !is_ragged_grid(rows))) continue;
        if (std::ranges::all_of(rows, [](const Line& row) { return row.text.ends_with(' '); })) {
            padded.push_back(rows[0].number);
        }
        dot(rows);
    }
    return padded;
}

}  // namespace unvex::slither
