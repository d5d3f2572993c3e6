#include <algorithm>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>
#include <unvex/slither/check.hpp>
#include <unvex/slither/formats/blocks.hpp>
#include <unvex/slither/formats/cells.hpp>

namespace unvex::slither {
namespace {

// What is between two places of a line, which an editor may have cut short.
std::string_view between(const Line& line, std::size_t start, std::size_t end) {
    return trimmed(line.text.substr(std::min(start, line.text.size()), end - start));
}

Mark read_mark(std::string_view text, char line_letter, std::size_t line) {
    if (text.empty()) return Mark::unknown;
    if (text == "x" || text == "X") return Mark::cross;
    if (text.find_first_not_of(line_letter) == std::string_view::npos) return Mark::line;
    throw InputError{fmt::format("{} is not an edge: here it is {}, x or a space", in_quotes(text), line_letter), line};
}

std::vector<std::size_t> points_in(const Line& line) {
    std::vector<std::size_t> points;
    for (std::size_t place = line.text.find('+'); place != std::string_view::npos;
         place = line.text.find('+', place + 1)) {
        points.push_back(place);
    }
    return points;
}

Lines take_drawing(Lines& lines) {
    // Between two rows of points is one row of cells, which may be empty.
    std::size_t count = 1;
    while (count + 1 < lines.size() && !starts_drawing(lines[count].text) && starts_drawing(lines[count + 1].text) &&
           !is_prose(lines[count].text)) {
        count += 2;
    }
    const Lines drawn = lines.first(count);
    lines = lines.subspan(count);
    if (!lines.empty() && starts_drawing(lines[0].text)) {
        throw InputError{"a row of cells is missing before this row of points", lines[0].number};
    }
    if (!lines.empty() && has_text(lines[0]) && !is_prose(lines[0].text)) {
        const std::size_t number = take_until(lines, [](const Line&) { return true; })[0].number;
        throw InputError{"a row of points is missing after this row of cells", number};
    }
    return drawn;
}

// The marks to draw, and the cells to shade. A finished loop needs no crosses.
struct Picture {
    Picture(const Puzzle& puzzle, const Marks& given)
        : size{puzzle.size}, marks{given.empty() ? Marks(size.edges()) : given}, inside(size.cells()) {
        if (std::ranges::count(marks, Mark::unknown) > 0 || !review(puzzle, marks).finished) return;
        inside = enclosed_by(marks, size);
        std::ranges::replace(marks, Mark::cross, Mark::unknown);
    }

    // 0 for no mark or no edge, 1 for a line, 2 for a cross.
    [[nodiscard]] std::size_t top(unsigned row, unsigned col) const {
        return col < size.cols ? static_cast<std::size_t>(marks[size.top_of(row, col)]) : 0;
    }
    [[nodiscard]] std::size_t left(unsigned row, unsigned col) const {
        return row < size.rows ? static_cast<std::size_t>(marks[size.left_of(row, col)]) : 0;
    }
    [[nodiscard]] std::size_t joint(unsigned row, unsigned col) const {
        return left(row - 1, col) % 2 + top(row, col) % 2 * 2 + left(row, col) % 2 * 4 + top(row, col - 1) % 2 * 8;
    }

    Size size;
    Marks marks;
    Loop inside;
};

struct Style {
    // For no mark, a line and a cross.
    std::array<std::string_view, 3> across;
    std::array<std::string_view, 3> down;
    // By the lines above, to the right, below and to the left, from the lowest bit.
    std::array<std::string_view, 16> joints;
    std::string_view padding;
};

constexpr Style plain_style{{" ", "-", "x"},
                            {" ", "|", "x"},
                            {"+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+"},
                            ""};
constexpr Style terminal_style{{"   ", "───", " × "},
                               {" ", "│", "×"},
                               {"·", "╵", "╶", "└", "╷", "│", "┌", "├", "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"},
                               " "};

std::string draw(const Puzzle& puzzle, const Marks& marks, const Style& style, bool colour) {
    const Picture picture{puzzle, marks};
    std::string text;
    // A place without a line is on the same side as the cell below it and to its right.
    const auto add = [&](std::string_view part, unsigned row, unsigned col, std::size_t lines) {
        const bool shaded = colour && lines == 0 && row < puzzle.size.rows && col < puzzle.size.cols &&
                            picture.inside[puzzle.size.cell(row, col)] != 0;
        text.append(shaded ? "\x1b[30;46m" : "").append(part).append(shaded ? "\x1b[m" : "");
    };
    const auto end_line = [&] { text.replace(text.find_last_not_of(' ') + 1, std::string::npos, "\n"); };
    for (unsigned row = 0; row <= puzzle.size.rows; ++row) {
        for (unsigned col = 0; col <= puzzle.size.cols; ++col) {
            add(style.joints[picture.joint(row, col)], row, col, picture.joint(row, col));
            add(style.across[picture.top(row, col)], row, col, picture.top(row, col));
        }
        end_line();
        if (row == puzzle.size.rows) break;
        for (unsigned col = 0; col <= puzzle.size.cols; ++col) {
            add(style.down[picture.left(row, col)], row, col, picture.left(row, col));
            const Clue clue = col < puzzle.size.cols ? puzzle.clues[puzzle.size.cell(row, col)] : no_clue;
            add(std::string{style.padding} + letter_of(clue, ' ') + std::string{style.padding}, row, col, 0);
        }
        end_line();
    }
    return text;
}

}  // namespace

bool starts_drawing(std::string_view line) {
    return trimmed(line).starts_with('+') && std::ranges::count(line, '+') > 1;
}

Entry read_drawing(Lines& lines) {
    const Lines drawn = take_drawing(lines);
    const std::vector<std::size_t> points = points_in(drawn[0]);
    const Size size = valid_size(drawn.size() / 2, points.size() - 1);
    Entry entry{.name = {}, .puzzle = Puzzle::blank(size), .marks = Marks(size.edges())};
    for (unsigned row = 0; row <= size.rows; ++row) {
        const Line& line = drawn[2 * std::size_t{row}];
        if (points_in(line) != points) {
            throw InputError{"the points of this row are not below those of the first", line.number};
        }
        for (unsigned col = 0; col < size.cols; ++col) {
            entry.marks[size.top_of(row, col)] =
                read_mark(between(line, points[col] + 1, points[col + 1]), '-', line.number);
        }
    }
    for (unsigned row = 0; row < size.rows; ++row) {
        const Line& line = drawn[2 * std::size_t{row} + 1];
        for (unsigned col = 0; col <= size.cols; ++col) {
            const std::size_t end = col < size.cols ? points[col] + 1 : std::string_view::npos;
            entry.marks[size.left_of(row, col)] =
                read_mark(between(line, col == 0 ? 0 : points[col], end), '|', line.number);
            const std::string_view clue = col < size.cols ? between(line, end, points[col + 1]) : "";
            if (!clue.empty()) entry.puzzle.clues[size.cell(row, col)] = read_clue(clue, line.number);
        }
    }
    return entry;
}

std::string drawing_of(const Puzzle& puzzle, const Marks& marks) {
    return draw(puzzle, marks, plain_style, false);
}

std::string terminal_drawing_of(const Puzzle& puzzle, const Marks& marks, bool colour) {
    return draw(puzzle, marks, terminal_style, colour);
}

}  // namespace unvex::slither
