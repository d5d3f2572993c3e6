#include <unvex/slither/formats/spaced.hpp>

#include <algorithm>
#include <array>

#include <unvex/core/errors.hpp>
#include <unvex/slither/formats/one_line.hpp>

namespace unvex::slither {
namespace {

// Other formats' signs for a blank, and their separators.
constexpr std::string_view foreign_marks = ".-_?,;\t|\"+/:";

// Keeps the dots that fill up cut rows in proportion to the file.
constexpr std::size_t most_cells_per_letter = 8;

bool is_empty(const Line& line) {
    return line.text.empty();
}

bool has_no_other_marks(const Line& line) {
    return line.text.find_first_of(foreign_marks) == std::string_view::npos && !is_prose(line.text);
}

bool has_only_clues_and_spaces(const Line& line) {
    return line.text.find_first_not_of(" 01234") == std::string_view::npos;
}

bool is_plainly_size(const Line& line) {
    return !has_only_clues_and_spaces(line) && !size_words(line).empty();
}

bool ends_with_space(const Line& line) {
    return line.text.ends_with(' ');
}

// A line of spaces stays whole, since it may be a blank row.
std::string_view without_last_gap(const Line& row) {
    return has_text(row) ? row.text.substr(0, row.text.find_last_not_of(' ') + 1) : row.text;
}

bool is_listed(const Line& line) {
    try {
        return read_list_line(words_of(line.text)).has_value();
    } catch (const InputError&) {
        return false;
    }
}

// Whether some column has a gap in one row and a clue in another, which rows of tokens or of letters never have.
bool gaps_differ(Lines rows) {
    std::string_view longest;
    const auto is_gap = [](char letter) { return letter == ' '; };
    return std::ranges::any_of(rows, [&](const Line& row) {
        std::string_view shorter = without_last_gap(row);
        if (shorter.size() > longest.size()) std::swap(shorter, longest);
        return !std::ranges::equal(shorter, longest.substr(0, shorter.size()), {}, is_gap, is_gap);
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

// The size on the first line, if as many rows follow.
std::optional<Size> size_above(Lines lines) {
    const std::vector<std::string_view> words = size_words(lines[0]);
    if (words.empty()) return std::nullopt;
    const unsigned long long rows = number_in(words[0]).value_or(0);
    const unsigned long long cols = number_in(words[1]).value_or(0);
    if (rows == 0 || rows >= lines.size() || std::max(rows, cols) > longest_side) return std::nullopt;
    return Size{static_cast<unsigned>(rows), static_cast<unsigned>(cols)};
}

// An editor may have cut the spaces from the ends of lines, and then only the size tells where the grid ends.
bool is_sized_grid(Size size, Lines lines) {
    const Lines rows = lines.subspan(1, size.rows);
    const Lines rest = lines.subspan(1 + size.rows);
    if (std::ranges::all_of(rows, [&](const Line& row) { return row.text.size() == size.cols; })) {
        return gaps_differ(rows);
    }
    // An empty line may be a blank row, a comment or a stray one, so it leaves the place of the others open.
    if (!std::ranges::all_of(rows, has_text) || !std::ranges::all_of(rows, has_only_clues_and_spaces)) return false;
    std::size_t width = 0;
    std::size_t letters = 0;
    for (const Line& row : rows) {
        width = std::max(width, without_last_gap(row).size());
        letters += row.text.size();
    }
    // `3 12` may also be a row of a narrower or a taller grid.
    const bool fits = has_only_clues_and_spaces(lines[0])
                          ? width == size.cols && std::ranges::none_of(rest, has_text)
                          : width <= size.cols && (rest.empty() || !has_text(rest[0]) || is_plainly_size(rest[0]));
    return fits && size.cells() <= most_cells_per_letter * letters && gaps_differ(rows) &&
           uses_odd_and_even_columns(rows);
}

// A space after a clue shows that no line was cut, and a clue at a row's end, that the last column is no padding.
bool shows_its_shape(Lines rows) {
    const auto is_as_long = [&](const Line& row) { return row.text.size() == rows[0].text.size(); };
    const auto is_uncut = [](const Line& row) { return has_text(row) && ends_with_space(row); };
    return std::ranges::all_of(rows, is_as_long) && std::ranges::any_of(rows, is_uncut) &&
           !std::ranges::all_of(rows, ends_with_space) && gaps_differ(rows) && uses_odd_and_even_columns(rows) &&
           !std::ranges::all_of(rows, is_listed);
}

// As letters or as tokens.
bool has_cells(const Line& row, std::size_t count) {
    const std::vector<std::string_view> words = words_of(row.text);
    const auto is_token = [](std::string_view word) { return word.size() == 1; };
    return words.size() == 1 ? words[0].size() == count : words.size() == count && std::ranges::all_of(words, is_token);
}

// Whether some rows fit none of the formats in which a space only parts two words.
bool has_stray_spaces(Lines rows) {
    while (!rows.empty()) {
        const std::optional<Size> size = size_above(rows);
        if (size && has_cells(rows[1], size->cols) && !gaps_differ(rows.subspan(1, size->rows))) {
            rows = rows.subspan(1 + size->rows);
            rows = {std::ranges::find_if(rows, has_text), rows.end()};
        } else if (is_listed(rows[0])) {
            rows = rows.subspan(1);
        } else {
            break;
        }
    }
    rows = {std::ranges::find_if_not(rows, is_plainly_size), rows.end()};
    rows = {rows.begin(), std::ranges::find_if(rows, is_plainly_size)};
    return gaps_differ(rows) && std::ranges::all_of(rows, has_only_clues_and_spaces);
}

// An empty line may part two grids, or lie within one, or follow each of its rows.
bool any_has_stray_spaces(std::span<const Lines> runs) {
    std::vector<Line> joined;
    for (const Lines run : runs) joined.insert(joined.end(), run.begin(), run.end());
    return has_stray_spaces(joined) && (joined.size() == runs.size() || std::ranges::any_of(runs, has_stray_spaces));
}

// A line of spaces at either end is a row only if it is as long as the first with a clue.
std::span<Line> without_margins(std::span<Line> run) {
    const auto first = std::ranges::find_if(run, has_text);
    if (first == run.end()) return {};
    const auto is_margin = [&](const Line& line) { return !has_text(line) && line.text.size() != first->text.size(); };
    while (is_margin(run.front())) run = run.subspan(1);
    while (is_margin(run.back())) run = run.first(run.size() - 1);
    return run;
}

// Such as a row with dots, beside which a row of digits is just one that has every clue.
bool is_other_row(const Line& line) {
    return line.text.find_first_of(foreign_marks) != std::string_view::npos && !is_prose(line.text) &&
           size_words(line).empty();
}

}  // namespace

SpacedGrids::SpacedGrids(std::span<Line> lines) {
    for (auto first = lines.begin(), end = first; end != lines.end();) {
        first = std::find_if(end, lines.end(), has_no_other_marks);
        end = std::find_if_not(first, lines.end(), has_no_other_marks);
        const bool has_size_above = first != lines.begin() && !size_words(first[-1]).empty();
        const bool is_beside_marks =
            (first != lines.begin() && is_other_row(first[-1])) || (end != lines.end() && is_other_row(*end));
        const std::vector<Lines> runs = dot_certain_grids({has_size_above ? first - 1 : first, end});
        // An empty line may be a blank row that was cut, so the runs of a stretch stand or fall together.
        if (is_beside_marks || !any_has_stray_spaces(runs)) continue;
        for (const Lines run : runs) std::ranges::transform(run, std::back_inserter(doubtful_), &Line::number);
    }
}

bool SpacedGrids::is_doubtful(const Line& line) const {
    return std::ranges::binary_search(doubtful_, line.number);
}

void SpacedGrids::dot(std::span<Line> rows, std::size_t cols) {
    for (Line& row : rows) {
        std::string& text = dotted_.emplace_back(row.text);
        text.resize(cols, ' ');
        std::ranges::replace(text, ' ', '.');
        row.text = text;
    }
}

// Returns the other runs of rows between empty lines.
std::vector<Lines> SpacedGrids::dot_certain_grids(std::span<Line> stretch) {
    std::vector<Lines> others;
    bool follows_stray_spaces = false;
    while (!stretch.empty()) {
        const std::optional<Size> size = size_above(stretch);
        const bool may_go_on = has_only_clues_and_spaces(stretch[0]) && follows_stray_spaces;
        if (size && !may_go_on && is_sized_grid(*size, stretch)) {
            dot(stretch.subspan(1, size->rows), size->cols);
            stretch = stretch.subspan(1 + size->rows);
            continue;
        }
        const auto end = std::ranges::find_if(stretch, is_empty);
        const std::span<Line> rows = without_margins({stretch.begin(), end});
        if (shows_its_shape(rows)) {
            dot(rows, rows[0].text.size());
        } else if (!rows.empty()) {
            others.emplace_back(rows);
            follows_stray_spaces |= has_stray_spaces(rows);
        }
        stretch = {std::find_if_not(end, stretch.end(), is_empty), stretch.end()};
    }
    return others;
}

}  // namespace unvex::slither
