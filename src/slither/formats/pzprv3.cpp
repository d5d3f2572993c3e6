// pzprjs's files: a header, the type, the rows, the columns, then blocks for clues, shading and the two kinds of edge.

#include <algorithm>

#include <fmt/format.h>

#include <unvex/core/errors.hpp>
#include <unvex/slither/formats/blocks.hpp>
#include <unvex/slither/formats/cells.hpp>

namespace unvex::slither {
namespace {

// The lines of the format. In a URL, `/` stands for a line end and `_` for a space.
class Items {
public:
    explicit Items(Lines lines) : last_line_{lines.back().number} {
        for (const Line& line : lines) {
            std::string_view text = line.text.substr(&line == lines.data() ? line.text.find('?') + 1 : 0);
            for (; !text.empty(); text.remove_prefix(std::min(text.size() - 1, text.find('/')) + 1)) {
                std::string item{text.substr(0, text.find('/'))};
                std::ranges::replace(item, '_', ' ');
                if (!words_of(item).empty()) items_.emplace_back(line.number, std::move(item));
            }
        }
    }

    // What pzprjs adds after the board starts with a letter.
    [[nodiscard]] bool has_block() const { return next_ < items_.size() && !is_prose(items_[next_].second); }
    [[nodiscard]] bool next_is(std::string_view word) const {
        return next_ < items_.size() && upper_case(trimmed(items_[next_].second)) == word;
    }

    std::vector<std::string_view> take(std::size_t count, std::string_view what) {
        if (next_ == items_.size()) throw InputError{fmt::format("the file ends within {}", what), last_line_};
        const auto& [line, text] = items_[next_++];
        std::vector<std::string_view> words = words_of(text);
        if (words.size() != count) {
            throw InputError{fmt::format("this line of {} has {} items, not {}", what, words.size(), count), line};
        }
        return words;
    }

    // Calls read(word, line) for each item of a block.
    template <typename Read>
    void read_block(unsigned rows, unsigned cols, std::string_view what, const Read& read) {
        for (unsigned row = 0; row < rows; ++row) {
            for (const std::string_view word : take(cols, what)) read(word, items_[next_ - 1].first);
        }
    }

private:
    std::vector<std::pair<std::size_t, std::string>> items_;
    std::size_t next_ = 0;
    std::size_t last_line_;
};

Mark read_mark(std::string_view word, std::size_t line) {
    if (word == "1") return Mark::line;
    if (word == "-1") return Mark::cross;
    if (word == "0") return Mark::unknown;
    throw InputError{fmt::format("{} is not an edge: it is 1, 0 or -1", in_quotes(word)), line};
}

}  // namespace

bool starts_pzprv3(std::string_view line) {
    const std::vector<std::string_view> words = words_of(line.substr(line.find('?') + 1, 16));
    return !words.empty() && upper_case(words[0]).starts_with("PZPRV3");
}

Entry read_pzprv3(Lines& lines) {
    Items items{take_until(lines, [](const Line& line) { return starts_pzprv3(line.text); })};
    const bool has_shading = upper_case(items.take(1, "the header")[0]) != "PZPRV3";
    if (const std::string_view type = items.take(1, "the header")[0];
        upper_case(type) != "SLITHER" && upper_case(type) != "SLITHERLINK") {
        throw InputError{fmt::format("this file is of {}, not of plain Slitherlink", in_quotes(type))};
    }
    const std::string_view rows = items.take(1, "the size")[0];
    const Size size = read_size(rows, items.take(1, "the size")[0]);
    if (items.next_is("F")) throw InputError{"this file is of a variant of Slitherlink, with other rules"};

    Entry entry{.name = {}, .puzzle = {size, {}}};
    items.read_block(size.rows, size.cols, "the clues", [&](std::string_view word, std::size_t line) {
        entry.puzzle.clues.push_back(read_clue(word, line));
    });
    if (has_shading && items.has_block()) {
        items.read_block(size.rows, size.cols, "the shading", [](std::string_view, std::size_t) {});
    }
    if (!items.has_block()) return entry;
    entry.marks.resize(size.edges());
    unsigned edge = size.horizontal_edges();
    const auto read_edge = [&](std::string_view word, std::size_t line) {
        entry.marks[edge++] = read_mark(word, line);
    };
    items.read_block(size.rows, size.cols + 1, "the vertical edges", read_edge);
    edge = 0;
    if (items.has_block()) items.read_block(size.rows + 1, size.cols, "the horizontal edges", read_edge);
    return entry;
}

std::string pzprv3_of(const Entry& entry) {
    const Size size = entry.puzzle.size;
    std::string text = fmt::format("pzprv3.1\nslither\n{}\n{}\n", size.rows, size.cols);
    text += in_rows(letters_of(entry.puzzle), size.cols, " ", " \n") +
            in_rows(std::string(size.cells(), '0'), size.cols, " ", " \n");
    const auto add_edges = [&](unsigned first, unsigned end, unsigned cols) {
        constexpr std::array<std::string_view, 3> words{"0 ", "1 ", "-1 "};
        for (unsigned edge = first; edge < end; ++edge) {
            text += words[entry.marks.empty() ? 0 : static_cast<std::size_t>(entry.marks[edge])];
            if ((edge + 1 - first) % cols == 0) text += '\n';
        }
    };
    add_edges(size.horizontal_edges(), size.edges(), size.cols + 1);
    add_edges(0, size.horizontal_edges(), size.cols);
    return text;
}

}  // namespace unvex::slither
