#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/text.hpp>
#include <unvex/stones/formats/boards.hpp>

namespace unvex::stones {
namespace {

constexpr std::string_view delimiters = "|,;\t";

unsigned read_number(std::string_view word, std::size_t line) {
    const auto number = number_in(word);
    if (!number) {
        throw InputError{fmt::format("{} is not a number, or a sign for an empty cell", in_quotes(word)), line};
    }
    if (*number > 1'000'000) throw InputError{fmt::format("{} is past the limit of a million", in_quotes(word)), line};
    return static_cast<unsigned>(*number);
}

bool has_letters(std::string_view line) {
    return std::ranges::count_if(line,
                                 [](unsigned char letter) { return std::isalpha(letter) != 0 || letter == '='; }) > 1;
}

// Rows are in parentheses. A comma between two rows keeps them on one board, and anything else starts the next.
class ContestReader {
public:
    void read(const Line& line) {
        std::string_view text = line.text;
        if (!in_row_ && !continued_ && has_letters(text)) {
            const std::size_t start = start_of_entry(text);
            if (start == std::string_view::npos && text.find("),") == std::string_view::npos) return;
            if (start != std::string_view::npos && start > 0) {
                text.remove_prefix(start);
                parted_ = true;
            }
        }
        while (!(text = trimmed(text)).empty()) {
            const std::size_t length = std::max<std::size_t>(1, text.find_first_of("(),;:/ \t\""));
            take(text.substr(0, length), line.number);
            text.remove_prefix(std::min(length, text.size()));
        }
    }

    std::vector<WrittenBoard> finish(std::size_t last_line) {
        if (in_row_) throw InputError{"the file ends within a row", last_line};
        return std::move(boards_);
    }

    // At the start of a line, or after a label that ends in a colon.
    static std::size_t start_of_entry(std::string_view text) {
        const auto opens_row = [](std::string_view rest) {
            rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t\",;")));
            return rest.starts_with('(') && !has_letters(rest.substr(0, 3));
        };
        if (opens_row(text)) return 0;
        const std::size_t colon = text.rfind(':', text.find('(', text.find(':')));
        return colon != std::string_view::npos && opens_row(text.substr(colon + 1)) ? colon + 1
                                                                                    : std::string_view::npos;
    }

private:
    void take(std::string_view word, std::size_t line) {
        if (word == "\"") return;
        if (!in_row_) return take_between_rows(word, line);
        if (word == "," && std::exchange(after_comma_, true)) {
            throw InputError{"a cell is missing before a comma: write 0 for an empty one", line};
        }
        after_comma_ = word == ",";
        if (word == ")") {
            in_row_ = false;
        } else if (word == ":" && just_placed_) {
            // The number before a colon counts empty cells.
            const unsigned empty = *just_placed_;
            if (empty > 0) boards_.back().stones.pop_back();
            place_.col += std::int64_t{empty} - 1;
        } else if (word.starts_with('-')) {
            place_.col += read_number(word.substr(1), line);
        } else if (word != "," && word != "/") {
            just_placed_ = read_number(word, line);
            if (*just_placed_ > 0) boards_.back().stones.push_back({place_, *just_placed_});
            ++place_.col;
            return;
        }
        just_placed_.reset();
    }

    void take_between_rows(std::string_view word, std::size_t line) {
        if (word == "(") {
            if (!continued_ && !parted_ && place_.row == 0) {
                throw InputError{"a comma is missing before this row, or a semicolon before this board", line};
            }
            if (!continued_ || boards_.empty()) boards_.push_back({line, {}});
            place_ = {continued_ ? place_.row + 1 : 0, 0};
            in_row_ = after_comma_ = true;
        } else if (word != "," && word != ";") {
            throw InputError{fmt::format("{} stands outside the parentheses of a row", in_quotes(word)), line};
        }
        continued_ = word == ",";
        parted_ = word == ";";
    }

    std::vector<WrittenBoard> boards_;
    Cell place_;
    bool in_row_ = false;
    bool after_comma_ = false;
    // Whether the next row is known to be of the same board, or of a new one.
    bool continued_ = false;
    bool parted_ = true;
    std::optional<unsigned> just_placed_;
};

// Between bars or a spreadsheet's separators, a cell may be blank.
std::vector<std::string_view> cells_in(std::string_view line) {
    std::vector<std::string_view> cells = fields_of(line, delimiters);
    const auto has_several = [](std::string_view field) { return words_of(field).size() > 1; };
    if (cells.size() == 1 || std::ranges::any_of(cells, has_several)) return words_of(line);
    if (trimmed(line).starts_with('|')) cells.erase(cells.begin());
    if (trimmed(line).ends_with('|') && !cells.empty()) cells.pop_back();
    return cells;
}

bool is_empty_cell(std::string_view cell) {
    return cell.empty() || cell == "." || cell == "-" || cell == "_";
}

bool are_mostly_cells(const std::vector<std::string_view>& cells) {
    const auto is_odd = [](std::string_view cell) { return !is_empty_cell(cell) && !number_in(cell); };
    return 4 * std::ranges::count_if(cells, is_odd) <= std::ranges::count_if(cells, has_word);
}

class GridReader {
public:
    void read(const Line& line) {
        const std::string_view text = trimmed(line.text);
        const bool is_markdown_rule = text.starts_with('|') && text.find('-') != std::string_view::npos &&
                                      text.find_first_not_of("|-: ") == std::string_view::npos;
        const bool is_rule =
            is_markdown_rule || text.starts_with('+') || text.starts_with("--") || text.starts_with("==");
        const std::vector<std::string_view> cells = cells_in(line.text);
        if (is_rule || cells.empty()) {
            after_gap_ |= !text.starts_with('+');
            return;
        }
        // A row with a slip in it has words too.
        if (has_letters(text) && !are_mostly_cells(cells) &&
            (blocks_.empty() || after_gap_ || cells.size() != blocks_.back().width)) {
            after_gap_ = after_title_ = true;
            return;
        }
        if (blocks_.empty() || after_gap_) blocks_.push_back({{line.number, {}}, cells.size(), 0, after_title_});
        after_gap_ = after_title_ = false;
        Block& block = blocks_.back();
        if (cells.size() != block.width) {
            throw InputError{fmt::format("this row has {} cells, but the first has {}", cells.size(), block.width),
                             line.number};
        }
        for (std::size_t col = 0; col < cells.size(); ++col) {
            if (is_empty_cell(cells[col])) continue;
            if (const unsigned number = read_number(cells[col], line.number); number > 0) {
                block.board.stones.push_back({{block.rows, static_cast<std::int64_t>(col)}, number});
            }
        }
        ++block.rows;
    }

    // Each board has one 2, so a gap between equally wide rows parts boards only if it parts two of those.
    std::vector<WrittenBoard> finish() {
        const auto has_two = [](const Block& block) {
            return std::ranges::count(block.board.stones, 2U, &Stone::number) > 0;
        };
        std::vector<Block> joined;
        for (Block& block : blocks_) {
            if (joined.empty() || block.titled || block.width != joined.back().width ||
                (has_two(block) && has_two(joined.back()))) {
                joined.push_back(std::move(block));
                continue;
            }
            for (const Stone& stone : block.board.stones) {
                joined.back().board.stones.push_back({stone.cell + Cell{joined.back().rows, 0}, stone.number});
            }
            joined.back().rows += block.rows;
        }
        std::vector<WrittenBoard> boards(joined.size());
        std::ranges::transform(joined, boards.begin(), &Block::board);
        return boards;
    }

private:
    // Rows with no gap between them.
    struct Block {
        WrittenBoard board;
        std::size_t width;
        std::int64_t rows;
        bool titled;
    };

    std::vector<Block> blocks_;
    bool after_gap_ = false;
    bool after_title_ = false;
};

}  // namespace

std::vector<WrittenBoard> read_boards(std::string_view text) {
    const std::vector<Line> lines = all_lines_of(text);
    const auto has_entry = [](const Line& line) {
        return ContestReader::start_of_entry(line.text) != std::string_view::npos;
    };
    std::vector<WrittenBoard> boards;
    if (std::ranges::any_of(lines, has_entry)) {
        ContestReader reader;
        for (const Line& line : lines) reader.read(line);
        boards = reader.finish(lines.back().number);
    } else {
        GridReader reader;
        for (const Line& line : lines) reader.read(line);
        boards = reader.finish();
    }
    if (boards.empty()) throw InputError{"there is no board in it"};
    return boards;
}

}  // namespace unvex::stones
