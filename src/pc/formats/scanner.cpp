#include <unvex/pc/formats/scanner.hpp>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/notation.hpp>

namespace unvex::pc {
namespace {

constexpr unsigned deepest = 64;
constexpr std::size_t shown_before = 25;

}  // namespace

void Scanner::refuse(std::string_view cause) const {
    const std::size_t first = place_ - std::min(place_, shown_before);
    const std::size_t indent = in_quotes(text_.substr(first, place_ - first)).size() - 1;
    throw InputError{fmt::format("{}, at character {}:\n  {}\n  {:{}}^", cause, place_ + 1,
                                 in_quotes(text_.substr(first)), "", indent)};
}

std::string_view Scanner::rest() {
    place_ = std::min(text_.find_first_not_of(" \t", place_), text_.size());
    return text_.substr(place_);
}

bool Scanner::takes(std::string_view token) {
    const bool is_there = sees(token);
    place_ += is_there ? token.size() : 0;
    return is_there;
}

void Scanner::expect(std::string_view token) {
    if (!takes(token)) refuse(fmt::format("`{}` is missing", token));
}

std::optional<Piece> Scanner::takes_piece() {
    const std::size_t index =
        rest().empty() ? std::string_view::npos : piece_letters.find(static_cast<char>(text_[place_] & ~0x20));
    if (index == std::string_view::npos) return std::nullopt;
    ++place_;
    return all_pieces[index];
}

std::optional<unsigned> Scanner::takes_number(std::size_t most_digits) {
    const std::string_view digits = rest().substr(0, std::min(most_digits, rest().find_first_not_of("0123456789")));
    place_ += digits.size();
    return digits.empty() ? std::nullopt : std::optional{static_cast<unsigned>(number_in(digits).value_or(0))};
}

std::string_view Scanner::take_until(char end) {
    const std::size_t last = text_.find(end, place_);
    if (last == std::string_view::npos) refuse(fmt::format("the closing `{}` is missing", end));
    const std::string_view taken = text_.substr(place_, last - place_);
    place_ = last + 1;
    return taken;
}

Regex Scanner::take_regex() {
    const std::size_t start = place_;
    const std::string_view expression = take_until('/');
    try {
        return Regex{expression};
    } catch (const InputError& error) {
        place_ = start;
        refuse(error.what());
    }
}

Scanner::Nested::Nested(Scanner& scanner) : scanner_{scanner} {
    if (scanner.depth_ == deepest) scanner.refuse(fmt::format("it is nested more than {} deep", deepest));
    ++scanner.depth_;
}

}  // namespace unvex::pc
