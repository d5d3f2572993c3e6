#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>
#include <unvex/slither/formats/blocks.hpp>
#include <unvex/slither/formats/cells.hpp>

namespace unvex::slither {
namespace {

constexpr std::string_view delimiters = ",;\t";

struct Row {
    std::size_t line;
    std::vector<std::string_view> cells;
    bool empty;
};

std::vector<std::string_view> letters_in(std::string_view word) {
    std::vector<std::string_view> letters;
    for (const char& letter : word) letters.emplace_back(letter == ' ' ? "." : &letter, 1);
    return letters;
}

// A spreadsheet's fields, of which an empty one has no clue.
std::vector<std::string_view> fields_in(std::string_view line) {
    std::vector<std::string_view> fields = fields_of(line, delimiters);
    std::ranges::replace(fields, std::string_view{}, std::string_view{"."});
    return fields;
}

bool has_delimiter(const Line& line) {
    return line.text.find_first_of(delimiters) != std::string_view::npos;
}

// Empty fields are cells only if there is no other sign for a blank, and they are no mere padding.
bool has_blank_fields(Lines lines) {
    if (std::ranges::none_of(lines, has_delimiter)) return false;
    std::vector<std::string> shapes;
    for (const Line& line : lines) {
        if (line.text.find_first_of(".-_?") != std::string_view::npos) return false;
        std::string shape;
        for (const std::string_view cell : has_delimiter(line) ? fields_in(line.text) : letters_in(line.text)) {
            shape += cell == "." ? '.' : '0';
        }
        if (shape.find('0') != std::string::npos) shapes.push_back(shape);
    }
    return !shapes.empty() &&
           (std::ranges::count(shapes, shapes[0]) < std::ssize(shapes) || shapes[0].find(".0") != std::string::npos);
}

std::vector<Row> rows_of(Lines lines) {
    const bool by_fields = has_blank_fields(lines);
    std::vector<Row> rows;
    for (const Line& line : lines) {
        std::vector<std::string_view> cells = words_of(line.text);
        const bool empty = cells.empty();
        if (by_fields && has_delimiter(line)) {
            cells = fields_in(line.text);
        } else if (cells.size() == 1) {
            cells = letters_in(cells[0]);
        }
        if (!cells.empty()) rows.push_back({line.number, std::move(cells), empty});
    }
    return rows;
}

// `source` says where the width comes from.
Puzzle puzzle_of(std::span<const Row> rows, std::size_t cols, std::string_view source) {
    Puzzle puzzle;
    for (const Row& row : rows) {
        for (const std::string_view cell : row.cells) puzzle.clues.push_back(read_clue(cell, row.line));
        if (row.cells.size() != cols) {
            throw InputError{fmt::format("this row has {} cells, but {} {}", row.cells.size(), source, cols), row.line};
        }
    }
    puzzle.size = valid_size(rows.size(), cols);
    return puzzle;
}

// Two clues are a row of a grid with two columns, unless they fit that grid as its size.
bool is_size_line(const Line& line, Lines after) {
    const std::vector<std::string_view> words = size_words(line);
    if (words.empty()) return false;
    if (words_of(line.text).size() != 2 || number_in(words[0]) > 4U || number_in(words[1]) > 4U) return true;
    const auto next = std::ranges::find_if(after, has_text);
    if (next == after.end()) return false;
    const std::vector<std::string_view> row = words_of(next->text);
    if (row.size() != 2 || row[0].size() != 1 || fields_in(next->text).size() > 2) return true;
    return words[1] == "2" &&
           std::ranges::count_if(after.first(std::min<std::size_t>(after.size(), 16)), has_text) >= words[0][0] - '0';
}

Puzzle read_sized_grid(Lines& lines) {
    const Line size_line = lines[0];
    const std::vector<std::string_view> words = size_words(size_line);
    // A row of two clues has the form of a size too.
    const unsigned long long rows_like_sizes = number_in(words[1]) == 2U ? number_in(words[0]).value_or(0) : 0;
    std::size_t rows_seen = 0;
    const Lines body = take_until(lines, [&](const Line& line) {
                           return has_text(line) && rows_seen++ >= rows_like_sizes && !size_words(line).empty() &&
                                  fields_in(line.text).size() <= 2;
                       }).subspan(1);
    const Size size = read_size(words[0], words[1]);
    std::vector<Row> rows = rows_of(body);
    while (rows.size() > size.rows && rows.back().empty) rows.pop_back();
    if (rows.size() != size.rows) {
        throw InputError{fmt::format("this line gives {} rows and {} columns, but {} rows follow", size.rows, size.cols,
                                     rows.size())};
    }
    return puzzle_of(rows, size.cols, "the size line gives");
}

bool is_clue(std::string_view cell) {
    return cell.size() == 1 && clue_in(cell[0]);
}

// Its words, or the letters of its only word.
std::vector<std::string_view> cells_in(const Line& line) {
    const std::vector<std::string_view> words = words_of(line.text);
    return words.size() == 1 && !has_delimiter(line) ? letters_in(words[0]) : words;
}

std::size_t width_of(const Line& line) {
    return (has_delimiter(line) ? fields_in(line.text) : cells_in(line)).size();
}

[[noreturn]] void refuse_as_row(const Line& line) {
    throw InputError{
        fmt::format("{} is not a row of clues: a cell is 0 to 4, or . for none", in_quotes(trimmed(line.text))),
        line.number};
}

// Where dots stand for blanks, a row of dashes more likely underlines a title or parts two puzzles.
void refuse_rules(std::span<const Row> rows) {
    const auto has_dot = [](const Row& row) { return std::ranges::count(row.cells, ".") > 0; };
    const auto is_rule = [](const Row& row) {
        return std::ranges::count(row.cells, "-") + std::ranges::count(row.cells, "_") == std::ssize(row.cells);
    };
    if (const auto rule = std::ranges::find_if(rows, is_rule);
        rule != rows.end() && std::ranges::any_of(rows, has_dot)) {
        throw InputError{"this line may or may not be a row without clues: remove it, or write it with dots",
                         rule->line};
    }
}

[[noreturn]] void refuse_padding(std::string_view part, std::size_t line) {
    throw InputError{
        fmt::format("{} is empty, and may or may not be part of the board: add a first line with the rows and columns",
                    part),
        line};
}

// Spreadsheets add empty rows and a last empty column of their own, so only a size can tell that those are cells.
void require_no_padding(std::span<const Row> rows) {
    const auto empty_row = std::ranges::find_if(rows, &Row::empty);
    if (empty_row != rows.end()) refuse_padding("this row", empty_row->line);
    if (std::ranges::all_of(rows, [](const Row& row) { return row.cells.back() == "."; })) {
        refuse_padding("the last column", rows.front().line);
    }
}

// Where nothing else stands for a blank, spaces around a row of digits may be blanks as well as margins.
void refuse_margins(Lines lines) {
    const auto has_margin = [](const Line& line) {
        return has_text(line) && (line.text.starts_with(' ') || line.text.ends_with(' '));
    };
    const auto is_digits = [](const Line& line) {
        return trimmed(line.text).find_first_not_of("01234") == std::string_view::npos;
    };
    const auto spaced = std::ranges::find_if(lines, has_margin);
    if (spaced == lines.end() || !std::ranges::all_of(lines, is_digits)) return;
    throw InputError{"the spaces around this row may or may not be cells: remove them, or write blanks as dots",
                     spaced->number};
}

// Gaps part grids only where one grid with a stray gap is no likely reading: between squares, or different widths.
std::vector<Entry> read_bare_grids(Lines lines) {
    const std::vector<Row> rows = rows_of(lines);
    if (has_blank_fields(lines)) require_no_padding(rows);
    refuse_rules(rows);
    refuse_margins(lines);
    std::size_t spacing = ~std::size_t{0};
    for (std::size_t index = 1; index < rows.size(); ++index) {
        spacing = std::min(spacing, rows[index].line - rows[index - 1].line);
    }
    std::vector<Entry> grids;
    for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
        for (end = first + 1; end < rows.size() && rows[end].line - rows[end - 1].line == spacing;) ++end;
        Puzzle puzzle =
            puzzle_of(std::span{rows}.subspan(first, end - first), rows[first].cells.size(), "the first has");
        if (!grids.empty()) {
            const Size before = grids.back().puzzle.size;
            const bool squares = before.rows == before.cols && puzzle.size == before;
            if (!squares && (before.cols == puzzle.size.cols || before.rows == 1 || puzzle.size.rows == 1)) {
                throw InputError{
                    "the gap before this row may or may not start a new puzzle: remove it, or give each puzzle a line "
                    "with its rows and columns",
                    rows[first].line};
            }
        }
        grids.push_back({.name = {}, .puzzle = std::move(puzzle), .line = rows[first].line});
    }
    return grids;
}

}  // namespace

std::vector<std::string_view> size_words(const Line& line) {
    std::vector<std::string_view> words = words_of(line.text);
    if (words.size() == 3 && upper_case(words[1]) == "X") words.erase(words.begin() + 1);
    if (const std::size_t times = words.size() == 1 ? words[0].find_first_of("xX") : 0;
        words.size() == 1 && times != std::string_view::npos) {
        words = {words[0].substr(0, times), words[0].substr(times + 1)};
    }
    // A spreadsheet has them in its first two fields.
    const std::vector<std::string_view> fields = fields_in(line.text);
    const bool spread = fields.size() > 2 && (fields[0] == "." || fields[1] == ".") && words_of(line.text).size() == 2;
    if (words.size() != 2 || !number_in(words[0]) || !number_in(words[1]) || spread) words.clear();
    return words;
}

// Two different letters side by side, or one of another script. Dashes and dots beyond ASCII are no letters.
bool is_prose(std::string_view line) {
    const auto are_letters = [](unsigned char one, unsigned char other) {
        return (one != other && std::isalpha(one) != 0 && std::isalpha(other) != 0) ||
               (one > 0xc3 && one < 0xef && one != 0xe2);
    };
    return std::ranges::adjacent_find(line, are_letters) != line.end();
}

void refuse_row_with_slips(const Line& line, const Line& neighbour) {
    if (!size_words(neighbour).empty()) return;
    const std::vector<std::string_view> words = words_of(line.text);
    const std::vector<std::string_view> cells = cells_in(line);
    const bool of_letters = words_of(neighbour.text).size() == 1;
    const bool alike =
        (has_delimiter(line) || (words.size() == 1) == of_letters) && width_of(line) == width_of(neighbour);
    const bool mostly_clues = 2 * std::ranges::count_if(cells, is_clue) >= std::ssize(cells);
    const bool annotated = of_letters && words.size() > 1 && words[0].size() == width_of(neighbour) &&
                           words[0].size() > 2 && std::ranges::all_of(letters_in(words[0]), is_clue);
    if ((alike && mostly_clues) || annotated) refuse_as_row(line);
}

void refuse_words_between_rows(const Line& above, const Line& line, const Line& below) {
    const bool are_rows =
        has_text(above) && !is_prose(below.text) && size_words(below).empty() && !starts_drawing(below.text);
    if (are_rows && width_of(above) == width_of(below)) refuse_as_row(line);
}

std::vector<Entry> read_grids(Lines& lines) {
    const auto first = std::ranges::find_if(lines, has_text);
    if (first == lines.end() || !is_size_line(*first, {first + 1, lines.end()})) {
        return read_bare_grids(std::exchange(lines, {}));
    }
    lines = {first, lines.end()};
    return {{.name = {}, .puzzle = read_sized_grid(lines)}};
}

std::string plain_grid_of(const Puzzle& puzzle) {
    return in_rows(letters_of(puzzle), puzzle.size.cols, "");
}

std::string token_grid_of(const Puzzle& puzzle) {
    return fmt::format("{} {}\n{}", puzzle.size.rows, puzzle.size.cols,
                       in_rows(letters_of(puzzle, '-'), puzzle.size.cols, " "));
}

}  // namespace unvex::slither
