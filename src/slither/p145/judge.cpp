#include <unvex/slither/p145/judge.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/text.hpp>
#include <unvex/slither/solve.hpp>

namespace unvex::slither::p145 {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr unsigned most_solutions = 6;

// The next line, with all that is not a blank or a digit up to 3 stripped from its ends.
std::string take_row(std::string_view& text) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    std::string row{text.substr(0, end)};
    text.remove_prefix(std::min(end + 1, text.size()));
    std::erase(row, '\r');
    row.erase(row.find_last_of(" 0123") + 1);
    return row.erase(0, row.find_first_of(" 0123"));
}

// Throws InputError with the checker's words.
Puzzle read_board(std::string_view text, Mode mode) {
    const auto require = [](bool holds, std::string_view message, const auto&... details) {
        if (!holds) throw InputError{"Assertion failed: " + fmt::format(fmt::runtime(message), details...)};
    };
    Puzzle board = Puzzle::blank(size);
    text = without_byte_order_mark(text);
    for (unsigned row = 0; row < size.rows; ++row) {
        const std::string line = take_row(text);
        require(line.size() == size.cols, "The size of the result should be 12 * 12");
        for (unsigned col = 0; col < size.cols; ++col) {
            const char letter = line[col];
            const bool wanted = shape[size.cell(row, col)] == '?';
            require(letter == ' ' || (letter >= '0' + lowest_clue(mode) && letter <= '0' + highest_clue),
                    "Invalid char {}", letter);
            require(wanted || letter == ' ', "Position ({},{}) should be empty", row, col);
            require(!wanted || letter != ' ', "Position ({},{}) should be non-empty", row, col);
            if (wanted) board.clues[size.cell(row, col)] = static_cast<Clue>(letter - '0');
        }
    }
    if (text.find_first_not_of(blanks) != std::string_view::npos) {
        throw InputError{"Extra information in the output file"};
    }
    return board;
}

// testlib takes an integer only as it would print it. Throws InputError with its words.
Mode read_mode(std::string_view text) {
    text = without_byte_order_mark(text);
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    if (word.empty()) throw InputError{"Unexpected end of file - int32 expected"};
    int mode = 0;
    std::from_chars(word.begin(), word.end(), mode);
    if (word != std::to_string(mode)) {
        throw InputError{fmt::format("Expected integer, but \"{}\" found", word.substr(0, 64))};
    }
    return mode == 0 ? Mode::with_zeros : Mode::without_zeros;
}

double points_for(unsigned solutions, unsigned ones, Scoring scoring) {
    const double share = ones / static_cast<double>(clue_count);
    if (solutions == most_solutions) return 1 + 9 * share;
    if (solutions > 1) return 60 - 10.0 * solutions + 10 * share;
    const double linear = 50 + 50 * share;
    if (scoring == Scoring::linear || linear <= 60 || ones == clue_count) return linear;
    return static_cast<double>(60 + std::log(44.8L) - std::log(static_cast<long double>(clue_count - ones)));
}

}  // namespace

Verdict score(const Puzzle& board, Scoring scoring, const Budget& budget) {
    const auto solutions = static_cast<unsigned>(count_up_to(board, most_solutions, budget));
    const unsigned ones = ones_in(board);
    if (solutions == 0) return {Verdict::Status::points, "points 0.0 There is no valid solution", solutions, ones, 0};
    const double points = points_for(solutions, ones, scoring);
    std::string brief = fmt::format("{:.10f}", points / 100);
    brief.erase(std::max(brief.find_last_not_of('0'), brief.find('.') + 1) + 1);
    const std::string ratio = fmt::format("{:.{}f}", points / 100, scoring == Scoring::log ? 12 : 10);
    return {Verdict::Status::points,
            fmt::format("points {} Ratio: {} RatioUnbounded: {} Score: {:.6f}, solutions: {}, ones: {}/{}", brief,
                        ratio, ratio, points, solutions == most_solutions ? "six or more" : std::to_string(solutions),
                        ones, clue_count),
            solutions, ones, points};
}

Verdict judge(const File& input, const File& output, const File& answer, Scoring scoring, const Budget& budget) {
    const auto failure = [](const std::string& cause) {
        return Verdict{Verdict::Status::judge_failed, "FAIL " + cause};
    };
    const auto wrong_format = [](std::string_view cause) {
        return Verdict{Verdict::Status::wrong_format, fmt::format("wrong output format {}", trimmed(cause))};
    };
    if (!input.contents) return failure("Input file not found: \"" + input.name + "\"");
    if (!output.contents) return wrong_format("Output file not found: \"" + output.name + "\"");
    if (!answer.contents) return failure("Answer file not found: \"" + answer.name + "\"");
    std::optional<Mode> mode;
    try {
        mode = read_mode(*input.contents);
        return score(read_board(*output.contents, *mode), scoring, budget);
    } catch (const InputError& error) {
        return mode ? wrong_format(error.what()) : failure(fmt::format("{} ({})", error.what(), input.name));
    }
}

}  // namespace unvex::slither::p145
