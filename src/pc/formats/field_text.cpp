#include <unvex/pc/formats/field_text.hpp>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/formats/notation.hpp>

namespace unvex::pc {
namespace {

constexpr std::string_view empty_marks = "_.-0";
constexpr std::string_view grey_marks = "XG#*@1";
constexpr std::string_view separators = " \t,;|\"";

bool is_among(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

// In the letters of a grid. None if it has others, or nothing.
std::optional<std::string> cells_in(std::string_view line) {
    std::string cells;
    for (const char letter : upper_case(line)) {
        if (is_among(letter, separators)) continue;
        if (!is_among(letter, empty_marks) && !is_among(letter, grey_marks) && !is_among(letter, piece_letters)) {
            return std::nullopt;
        }
        const char filled = is_among(letter, grey_marks) ? grey_cell : letter;
        cells += is_among(letter, empty_marks) ? empty_cell : filled;
    }
    return cells.empty() ? std::nullopt : std::optional{cells};
}

bool is_row(std::string_view line) {
    return cells_in(line).value_or("").size() == Field::width;
}

// Rows may also be joined by `/`. A `#` starts a comment, unless the whole line is a row with it: so a full row of them
// counts only beside others that use it.
std::vector<Line> rows_between_slashes(std::string_view text) {
    std::vector<Line> parts;
    const auto whole_of = [&](const Line& line) {
        const std::string_view rest = text.substr(static_cast<std::size_t>(line.text.data() - text.data()));
        return rest.substr(0, rest.find_first_of("\r\n"));
    };
    const auto draws_with_hashes = [&](const Line& line) {
        const std::string_view whole = whole_of(line);
        return std::ranges::all_of(fields_of(whole, "/"), is_row) && is_among('#', whole) &&
               whole.find_first_of(empty_marks) != std::string_view::npos;
    };
    const std::vector<Line> lines = all_lines_of(text);
    const bool has_hashes = std::ranges::any_of(lines, draws_with_hashes);
    for (const Line& line : lines) {
        const bool is_whole = has_hashes && std::ranges::all_of(fields_of(whole_of(line), "/"), is_row);
        const std::string_view content = is_whole ? whole_of(line) : line.text;
        if (!has_word(content)) continue;
        const std::vector<std::string_view> rows = fields_of(content, "/");
        for (const std::string_view row : cells_in(rows[0]) ? rows : std::vector{trimmed(content)}) {
            parts.push_back({line.number, row});
        }
    }
    return parts;
}

// Words, and nothing like a mistyped row.
bool is_title(std::string_view line) {
    const std::string upper = upper_case(line);
    const auto is_other_letter = [](char letter) { return letter >= 'A' && letter <= 'Z' && !cells_in({&letter, 1}); };
    const auto has = [&](const char* marks) { return upper.find(marks) != std::string::npos; };
    return std::ranges::count_if(upper, is_other_letter) >= 2 &&
           std::ranges::none_of(std::array{"XX", "__", "..", "##"}, has);
}

// `#2` and `#2:5` after a fumen pick the pages from 2 on, and up to 5.
FieldText read_pages(std::string_view text) {
    std::vector<Page> pages = read_fumen(text);
    const std::size_t mark = text.rfind('#');
    if (mark == std::string_view::npos || !has_fumen(text.substr(0, mark)) ||
        trimmed(text.substr(mark - 1, 1)).empty()) {
        return {std::move(pages)};
    }
    const std::string_view choice = fields_of(text.substr(mark + 1), "\r\n")[0];
    const std::vector<std::string_view> ends = fields_of(choice, ":");
    const std::size_t first = ends[0].empty() ? 1 : number_in(ends[0]).value_or(0);
    const std::size_t last = ends.size() == 1 || ends[1].empty() ? pages.size() : number_in(ends[1]).value_or(0);
    if (ends.size() > 2 || first == 0 || first > last || last > pages.size()) {
        throw InputError{
            fmt::format("{} does not pick pages, as #1:{} would pick all", in_quotes(choice), pages.size())};
    }
    return {std::vector(&pages[first - 1], pages.data() + last)};
}

FieldText read_drawing(std::span<const Line> lines) {
    FieldText field{{Page{}}};
    if (lines.size() > 1 && is_title(lines[0].text)) lines = lines.subspan(1);
    if (const auto count = number_in(lines[0].text); count && lines[0].text.size() <= 2) {
        field.lines = static_cast<unsigned>(*count);
        lines = lines.subspan(1);
    }
    if (lines.size() > Grid::rows) {
        throw InputError{fmt::format("a field has at most {} rows", Grid::rows), lines[0].number};
    }
    for (int y = static_cast<int>(lines.size()); const Line& line : lines) {
        if (!is_row(line.text)) {
            throw InputError{
                fmt::format("{} is no row of ten cells: X or a piece's letter if filled, else _", in_quotes(line.text)),
                line.number};
        }
        std::ranges::copy(cells_in(line.text).value_or(""), &field.pages[0].grid[{0, --y}]);
    }
    return field;
}

}  // namespace

bool is_typed_field(std::string_view text) {
    const auto is_like_row = [](std::string_view row) { return cells_in(row).value_or("").size() > Field::width / 2; };
    return has_fumen(text) || number_in(text) || text.find('\n') != std::string_view::npos ||
           std::ranges::all_of(fields_of(text, "/"), is_like_row);
}

FieldText read_field_text(std::string_view text) {
    if (has_fumen(text) && text.find('\n') == std::string_view::npos) return read_pages(text);
    if (has_fumen(text)) {
        // Links have a `#` of their own, so only whole lines are comments here.
        std::string kept;
        for (const std::string_view line : fields_of(without_byte_order_mark(text), "\r\n")) {
            if (!line.starts_with('#')) kept.append(line).append("\n");
        }
        if (has_fumen(kept)) return read_pages(kept);
    }
    const std::vector<Line> lines = rows_between_slashes(text);
    if (lines.empty()) throw InputError{"there is no field"};
    if (lines.size() == 1 && number_in(lines[0].text)) return {{Page{Grid{read_field(lines[0].text).hash()}}}};
    return read_drawing(lines);
}

}  // namespace unvex::pc
