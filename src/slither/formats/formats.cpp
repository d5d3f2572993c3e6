#include <unvex/slither/formats/formats.hpp>

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <unvex/slither/formats/blocks.hpp>
#include <unvex/slither/formats/cells.hpp>
#include <unvex/slither/formats/one_line.hpp>
#include <unvex/slither/formats/spaced.hpp>

namespace unvex::slither {
namespace {

bool is_link(std::string_view word) {
    return is_url(word) || is_loopy_id(word);
}

// The length of the word after the first two numbers of a line, where a list has its cells, or 0.
std::size_t listed_cells(const Line& line) {
    const std::vector<std::string_view> words = words_of(line.text);
    for (std::size_t place = 0; place + 2 < words.size(); ++place) {
        if (!number_in(words[place]) || !number_in(words[place + 1])) continue;
        const bool one_cell = words[place] == "1" && words[place + 1] == "1" && words.size() == place + 3 && place < 2;
        if (words[place + 2].size() > 1 || one_cell) return words[place + 2].size();
    }
    return 0;
}

bool looks_listed(const Line& line) {
    return listed_cells(line) > 0;
}

// Whether a line can be a row of a grid, or the size above one, perhaps with a slip in it.
bool may_be_in_grid(const Line& line) {
    return !is_prose(line.text) && !starts_drawing(line.text) && std::ranges::none_of(words_of(line.text), is_link) &&
           listed_cells(line) < 4;
}

// Digits and runs of blanks, as in a Loopy ID.
bool looks_like_task(std::string_view word) {
    const auto digits = std::ranges::count_if(word, [](char letter) { return letter >= '0' && letter <= '4'; });
    const auto runs = std::ranges::count_if(word, [](char letter) { return letter >= 'a' && letter <= 'k'; });
    return digits >= 3 && runs >= 3 && digits + runs + 2 > std::ssize(word);
}

// Loopy's page keeps a game after a `#`, which would otherwise start a comment.
std::string without_loopy_pages(std::string_view text) {
    constexpr std::string_view page = "loopy.html#";
    std::string result;
    for (std::size_t place = text.find(page); place != std::string_view::npos; place = text.find(page)) {
        result += text.substr(0, text.find_last_of(" \t\r\n,;\"", place) + 1);
        text.remove_prefix(place + page.size());
    }
    return result.append(text);
}

// No title has such a word.
bool is_run_of_cells(std::string_view word) {
    return word.size() > 8 && word.find_first_not_of("01234.") == std::string_view::npos &&
           word.find_first_not_of('.') != std::string_view::npos;
}

class Reader {
public:
    Reader(Lines lines, const SpacedGrids& spaced, const EntrySink& sink)
        : lines_{lines}, spaced_{spaced}, sink_{sink} {}

    void read_all(std::optional<Size> task_size) {
        const bool janko = is_janko(lines_);
        while (true) {
            while (!lines_.empty() && (task_size ? !has_text(lines_[0]) : trimmed(lines_[0].text).empty())) {
                lines_ = lines_.subspan(1);
            }
            if (std::ranges::none_of(lines_, has_text)) break;
            attempt(lines_, [&] {
                if (task_size) return read_task(*task_size);
                return janko ? emit(read_janko(lines_)) : read_next();
            });
        }
        if (title_) sink_.error(unknown(*title_));
    }

private:
    static InputError unknown(const Line& line) {
        return InputError{fmt::format("{} is no puzzle in a known format", in_quotes(trimmed(line.text))), line.number};
    }

    template <typename Read>
    void attempt(Lines lines, const Read& read) {
        line_ = std::ranges::find_if(lines, has_text)->number;
        try {
            read();
        } catch (const InputError& error) {
            if (in_list_) drop_title();
            title_.reset();
            sink_.error(InputError{error.what(), error.line() != 0 ? error.line() : line_});
        }
    }

    // A puzzle of several lines takes the title above it as its name.
    void emit(Entry entry) {
        if (entry.name.empty() && title_) entry.name = fmt::format("{}", fmt::join(words_of(title_->text), " "));
        if (entry.line == 0) entry.line = line_;
        title_.reset();
        started_ = true;
        sink_.entry(std::move(entry));
    }

    // Words that name no puzzle are a title at the top of the file. Further down, they are a puzzle gone wrong.
    void drop_title() {
        if (title_ && started_) sink_.error(unknown(*title_));
        if (title_ && !started_) sink_.title(*title_);
        title_.reset();
    }

    void emit_line(Entry entry) {
        drop_title();
        emit(std::move(entry));
    }

    std::vector<std::string_view> take_words() {
        const std::string_view text = lines_[0].text;
        lines_ = lines_.subspan(1);
        return words_of(text);
    }

    void read_task(Size size) {
        const std::vector<std::string_view> words = take_words();
        emit({.name = fmt::format("{}", fmt::join(words.begin(), words.end() - 1, " ")),
              .puzzle = read_loopy_body(words.back(), size)});
    }

    // The words before a link are its name.
    void read_links(std::span<const std::string_view> words) {
        for (auto name = words.begin(), link = name; link != words.end(); ++link) {
            if (!is_link(*link)) continue;
            emit_line({.name = fmt::format("{}", fmt::join(name, link, " ")),
                       .puzzle = is_url(*link) ? read_url(*link) : read_loopy_id(*link)});
            name = link + 1;
        }
    }

    [[nodiscard]] bool all_look_listed() const {
        const auto other =
            std::ranges::find_if(lines_, [](const Line& line) { return has_text(line) && !looks_listed(line); });
        return other == lines_.end() || !may_be_in_grid(*other) || !has_text(other[-1]);
    }

    [[noreturn]] void refuse_doubtful_grid() {
        static_cast<void>(
            take_until(lines_, [&](const Line& line) { return has_text(line) && !spaced_.is_doubtful(line); }));
        throw InputError{
            "the spaces in this grid may or may not be cells: write blanks as dots, or put a size such as 7x10 above "
            "rows of full length"};
    }

    void read_next() {
        const Line line = lines_[0];
        if (spaced_.is_doubtful(line)) refuse_doubtful_grid();
        if (starts_pzprv3(line.text)) return emit(read_pzprv3(lines_));
        if (starts_drawing(line.text)) return emit(read_drawing(lines_));
        if (looks_like_task(trimmed(line.text))) {
            take_words();
            throw InputError{"this looks like a task of puzzle-loop.com, which needs its size: give --size ROWSxCOLS"};
        }
        // A row of tokens can look listed, but then hardly all the rows of its grid.
        in_list_ = looks_listed(line) && (in_list_ || !may_be_in_grid(line) || all_look_listed());
        if (may_be_in_grid(line) && !in_list_) return read_grid_lines();
        const std::vector<std::string_view> words = take_words();
        if (std::ranges::any_of(words, is_link)) return read_links(words);
        if (std::optional<Entry> entry = read_list_line(words)) return emit_line(std::move(*entry));
        refuse_broken_list_line(words);
        if (std::ranges::any_of(words, is_run_of_cells)) throw unknown(line);
        drop_title();
        title_ = line;
    }

    void read_grid_lines() {
        const auto ends_grid = [&](const Line& line) { return !may_be_in_grid(line) || spaced_.is_doubtful(line); };
        Lines grid = take_until(lines_, ends_grid);
        if (title_ && title_->number + 1 == grid[0].number) refuse_row_with_slips(*title_, grid[0]);
        try {
            if (!lines_.empty()) refuse_row_with_slips(lines_[0], grid.back());
            if (lines_.size() > 1 && is_prose(lines_[0].text)) {
                refuse_words_between_rows(grid.back(), lines_[0], lines_[1]);
            }
        } catch (const InputError&) {
            static_cast<void>(take_until(lines_, ends_grid));
            throw;
        }
        while (std::ranges::any_of(grid, has_text)) {
            attempt(grid, [&] {
                for (Entry& entry : read_grids(grid)) emit(std::move(entry));
            });
        }
    }

    Lines lines_;
    const SpacedGrids& spaced_;
    const EntrySink& sink_;
    std::size_t line_ = 0;
    std::optional<Line> title_;
    bool started_ = false;
    bool in_list_ = false;
};

}  // namespace

void read_entries(std::string_view text, std::optional<Size> task_size, const EntrySink& sink) {
    const std::string plain = without_loopy_pages(text);
    std::vector<Line> lines = all_lines_of(plain);
    const SpacedGrids spaced{task_size ? std::span<Line>{} : lines};
    Reader{lines, spaced, sink}.read_all(task_size);
}

Marks read_solution(std::string_view text, const Puzzle& puzzle) {
    std::string letters;
    for (const Line& line : lines_of(text)) letters += fmt::format("{}", fmt::join(words_of(line.text), ""));
    if (const auto loop = loop_in(letters, puzzle.size)) return outline_of(*loop, puzzle.size);
    if (letters.find_first_not_of("1xX0-.") == std::string::npos) {
        throw InputError{
            fmt::format("the solution has {} cells, but the puzzle has {}", letters.size(), puzzle.size.cells())};
    }
    std::vector<Entry> entries;
    read_entries(text, std::nullopt,
                 {.entry = [&](Entry entry) { entries.push_back(std::move(entry)); },
                  .error = [](const InputError& error) { throw error; },
                  .title = [](const Line&) {}});
    if (entries.size() != 1 || entries[0].marks.empty()) {
        throw InputError{"this is not one solution: give its inside cells, a drawing, or a pzprv3 or janko file"};
    }
    if (entries[0].puzzle != puzzle && entries[0].puzzle != Puzzle::blank(puzzle.size)) {
        throw InputError{"this is a solution to another puzzle"};
    }
    return entries[0].marks;
}

std::string heading_of(const Entry& entry, Format format) {
    return format == Format::plain || format == Format::drawing
               ? fmt::format("\n{}{}\n", is_prose(entry.name) ? "" : "puzzle ", list_name_of(entry))
               : "";
}

std::string written(const Entry& entry, Format format) {
    switch (format) {
        case Format::plain: return plain_grid_of(entry.puzzle);
        case Format::tokens: return token_grid_of(entry.puzzle);
        case Format::url: return url_of(entry.puzzle) + "\n";
        case Format::pzprv3: return pzprv3_of(entry);
        case Format::loopy: return loopy_id_of(entry.puzzle) + "\n";
        case Format::janko: return janko_of(entry);
        case Format::drawing: return drawing_of(entry.puzzle, entry.marks);
        case Format::list: break;
    }
    return list_line_of(entry) + "\n";
}

}  // namespace unvex::slither
