#include <unvex/stones/formats/batch.hpp>

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/text.hpp>

namespace unvex::stones {
namespace {

std::int64_t read_coordinate(std::string_view word) {
    const std::string_view digits = word.starts_with('+') && !word.starts_with("+-") ? word.substr(1) : word;
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (end != digits.end() || error == std::errc::invalid_argument) {
        throw InputError{fmt::format("{} is not a whole number", in_quotes(word))};
    }
    if (error != std::errc{} || value > farthest_coordinate || value < -farthest_coordinate) {
        throw InputError{fmt::format("{} is past the limit of 10^15", in_quotes(word))};
    }
    return value;
}

}  // namespace

std::vector<Cell> read_placement(std::string_view line) {
    // People also write cells as (x, y).
    std::string plain{line};
    std::ranges::replace_if(
        plain, [](char letter) { return letter == '(' || letter == ')' || letter == '[' || letter == ']'; }, ' ');
    const std::vector<std::string_view> words = words_of(plain);
    if (words.size() > std::size_t{2} * most_ones) {
        throw InputError{fmt::format("this line has more than {} ones, which is the limit", most_ones)};
    }
    const std::vector<std::string_view> fields = fields_of(plain, ",;");
    if (std::ranges::any_of(std::ranges::find(fields, std::string_view{}), fields.end(), has_word)) {
        throw InputError{"this line has an empty field between its coordinates"};
    }
    std::vector<Cell> ones;
    for (std::size_t index = 0; index < words.size(); index += 2) {
        const std::int64_t row = read_coordinate(words[index]);
        if (index + 1 == words.size()) {
            throw InputError{fmt::format("this line has an odd number of coordinates: {}", words.size())};
        }
        const Cell one{row, read_coordinate(words[index + 1])};
        if (std::ranges::count(ones, one) > 0) {
            throw InputError{fmt::format("the one at {} {} is listed twice", one.row, one.col)};
        }
        ones.push_back(one);
    }
    if (ones.empty()) throw InputError{"this line has no ones"};
    return ones;
}

std::optional<std::uint64_t> count_in(std::string_view line) {
    const std::vector<std::string_view> words = words_of(line);
    return words.size() == 1 ? number_in(words[0]) : std::nullopt;
}

std::string SortedResults::file_name(std::string_view label) {
    return fmt::format("dfs_results_sorted_{}.txt", label);
}

// That program adds its margin of 2 to every coordinate.
void SortedResults::add(const Board& board) {
    by_score_.resize(std::max<std::size_t>(by_score_.size(), board.score() + 1));
    std::string& text = by_score_[board.score()];
    const std::size_t before = text.size();
    std::vector<Cell> ones = board.ones;
    std::ranges::sort(ones);
    fmt::format_to(std::back_inserter(text), "Score: {}\n", board.score());
    for (const Cell one : ones) fmt::format_to(std::back_inserter(text), "{} {} ", one.row + 2, one.col + 2);
    text += '\n';
    bytes_ += text.size() - before;
    ++items_;
}

std::vector<std::string> SortedResults::take_text(std::string_view label) {
    by_score_.push_back(fmt::format("Grid: 25, items: {}, source: {}\n", items_, file_name(label)));
    std::ranges::reverse(by_score_);
    return std::move(by_score_);
}

}  // namespace unvex::stones
