#include <unvex/core/text.hpp>

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>

namespace unvex {
namespace {

constexpr std::string_view separators = " \t\v\f,;|\"";

// A line takes 24 bytes to list, however short it is.
constexpr std::size_t most_lines = 10'000'000;

}  // namespace

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::vector<Line> whole_lines_of(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) throw InputError{"this is not UTF-8 text: save it again as UTF-8"};
    text = without_byte_order_mark(text);
    const auto ends =
        static_cast<std::size_t>(std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')));
    if (ends > most_lines) throw InputError{fmt::format("it has more than the limit of {} lines", most_lines)};
    std::vector<Line> lines;
    lines.reserve(ends + 1);
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view whole{
            text.begin(), std::ranges::find_if(text, [](char letter) { return letter == '\r' || letter == '\n'; })};
        lines.push_back({number, whole.starts_with("```") ? whole.substr(0, 0) : whole});
        text.remove_prefix(whole.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    }
    return lines;
}

std::vector<Line> all_lines_of(std::string_view text) {
    std::vector<Line> lines = whole_lines_of(text);
    for (Line& line : lines) line.text = line.text.substr(0, line.text.find('#'));
    return lines;
}

std::vector<Line> lines_of(std::string_view text) {
    std::vector<Line> lines = all_lines_of(text);
    std::erase_if(lines, [](Line line) { return !has_word(line.text); });
    return lines;
}

bool has_word(std::string_view line) {
    return line.find_first_not_of(separators) != std::string_view::npos;
}

std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words;
    for (std::size_t start = line.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = line.find_first_of(separators, start);
        words.push_back(line.substr(start, end - start));
        start = line.find_first_not_of(separators, end);
    }
    return words;
}

std::vector<std::string_view> fields_of(std::string_view line, std::string_view delimiters) {
    std::vector<std::string_view> fields;
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t end = std::min(line.size(), line.find_first_of(delimiters, start));
        std::string_view field = line.substr(start, end - start);
        field.remove_prefix(std::min(field.size(), field.find_first_not_of(separators)));
        fields.push_back(field.substr(0, field.find_last_not_of(separators) + 1));
        start = end + 1;
    }
    return fields;
}

std::string upper_case(std::string_view text) {
    std::string upper{text};
    for (char& letter : upper) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    }
    return upper;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::optional<unsigned long long> number_in(std::string_view word) {
    unsigned long long number = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    if (error != std::errc{} || end != word.end()) return std::nullopt;
    return number;
}

bool is_yes(std::string_view word) {
    const std::string upper = upper_case(word);
    if (upper.empty() || upper == "YES" || upper == "USE" || upper == "TRUE") return true;
    if (upper == "NO" || upper == "AVOID" || upper == "FALSE") return false;
    throw InputError{in_quotes(word) + " is none of yes, no, use, avoid"};
}

std::string counted(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown = "'";
    for (const char letter : text.substr(0, longest)) {
        const bool printable = letter >= ' ' && letter <= '~';
        shown += printable ? std::string{letter} : fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
    }
    // It looks like a space wherever the user sees it.
    constexpr std::string_view no_break = R"(\xc2\xa0)";
    for (std::size_t place = 0; (place = shown.find(no_break, place)) != std::string::npos;) {
        shown.replace(place, no_break.size(), "<no-break space>");
    }
    return shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace unvex
