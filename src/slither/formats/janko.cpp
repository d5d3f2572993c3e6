// janko.at's text: lines of a key and a value, then sections, whose names may be in brackets.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <unvex/core/errors.hpp>
#include <unvex/slither/check.hpp>
#include <unvex/slither/formats/blocks.hpp>
#include <unvex/slither/formats/cells.hpp>

namespace unvex::slither {
namespace {

// In upper case, or empty if the line starts no section.
std::string section_in(std::string_view line) {
    const std::vector<std::string_view> words = words_of(line);
    if (words.size() != 1) return {};
    if (words[0].starts_with('[') && words[0].ends_with(']')) {
        return upper_case(words[0].substr(1, words[0].size() - 2));
    }
    const std::string name = upper_case(words[0]);
    return name == "BEGIN" || name == "PROBLEM" || name == "SOLUTION" || name == "MOVES" || name == "END" ? name : "";
}

// Calls read(word, line) for each cell of a section.
template <typename Read>
void read_cells(const std::vector<Line>& rows, Size size, std::string_view section, const Read& read) {
    if (rows.size() != size.rows) {
        throw InputError{fmt::format("the {} has {} rows, but the size gives {}", section, rows.size(), size.rows),
                         rows.empty() ? 0 : rows[0].number};
    }
    for (const Line& row : rows) {
        const std::vector<std::string_view> words = words_of(row.text);
        if (words.size() != size.cols) {
            throw InputError{fmt::format("this row has {} cells, but the size gives {}", words.size(), size.cols),
                             row.number};
        }
        for (const std::string_view word : words) read(word, row.number);
    }
}

}  // namespace

// `Problem` alone could be a title.
bool is_janko(Lines lines) {
    const auto problem = std::ranges::find_if(
        lines, [](const Line& line) { return line.text.size() < 100 && section_in(line.text) == "PROBLEM"; });
    return problem != lines.end() &&
           (problem->text.find('[') != std::string_view::npos || std::any_of(lines.begin(), problem, has_text));
}

Entry read_janko(Lines& lines) {
    std::map<std::string, std::vector<Line>> sections;
    std::map<std::string, std::string_view> values;
    std::string section = "BEGIN";
    for (; !lines.empty() && section != "END"; lines = lines.subspan(1)) {
        const std::vector<std::string_view> words = words_of(lines[0].text);
        if (const std::string name = section_in(lines[0].text); !name.empty()) {
            if ((name == "BEGIN" || name == "PROBLEM") && sections.contains("PROBLEM")) break;
            section = name;
        } else if (section == "BEGIN" && words.size() > 1) {
            values[upper_case(words[0])] = words[1];
        } else if (!words.empty()) {
            sections[section].push_back(lines[0]);
        }
    }
    if (values.contains("PUZZLE") && !upper_case(values["PUZZLE"]).starts_with("SLITHER")) {
        throw InputError{fmt::format("this text is of {}, not of Slitherlink", in_quotes(values["PUZZLE"]))};
    }
    const auto side = [&](const std::string& key) {
        if (!values.contains(key) && !values.contains("SIZE")) {
            throw InputError{"this text gives neither `size` nor both `rows` and `cols`"};
        }
        return values[values.contains(key) ? key : "SIZE"];
    };
    const Size size = read_size(side("ROWS"), side("COLS"));
    Entry entry{.name = {}, .puzzle = {size, {}}};
    read_cells(sections["PROBLEM"], size, "problem",
               [&](std::string_view word, std::size_t line) { entry.puzzle.clues.push_back(read_clue(word, line)); });
    if (!sections.contains("SOLUTION")) return entry;
    Loop loop;
    read_cells(sections["SOLUTION"], size, "solution", [&](std::string_view word, std::size_t line) {
        const auto cell = loop_in(word, {1, 1});
        if (!cell) {
            throw InputError{fmt::format("{} is no cell of a solution: it is x inside and - outside", in_quotes(word)),
                             line};
        }
        loop.push_back(cell->front());
    });
    entry.marks = outline_of(loop, size);
    return entry;
}

std::string janko_of(const Entry& entry) {
    const Size size = entry.puzzle.size;
    std::string text = fmt::format("[begin]\npuzzle slitherlink\nrows {}\ncols {}\n[problem]\n", size.rows, size.cols);
    text += in_rows(letters_of(entry.puzzle, '-'), size.cols, " ");
    if (!entry.marks.empty() && review(entry.puzzle, entry.marks).finished) {
        text += "[solution]\n" + in_rows(letters_of(enclosed_by(entry.marks, size), 'x', '-'), size.cols, " ");
    }
    return text + "[end]\n";
}

}  // namespace unvex::slither
