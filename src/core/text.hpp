#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace unvex {

struct Line {
    // Counted from 1.
    std::size_t number;
    std::string_view text;
};

[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);

// Every line, without its end. Markdown's fence counts as an empty one. Throws InputError if the bytes are not text, or
// have too many lines.
[[nodiscard]] std::vector<Line> whole_lines_of(std::string_view text);

// The same, without their `#` comments.
[[nodiscard]] std::vector<Line> all_lines_of(std::string_view text);

// Those of them that hold a word.
[[nodiscard]] std::vector<Line> lines_of(std::string_view text);

[[nodiscard]] bool has_word(std::string_view line);

// Splits at blanks, and at the separators and quotes that spreadsheets write.
[[nodiscard]] std::vector<std::string_view> words_of(std::string_view line);

// Splits at each delimiter, so a field may be empty. Each is without the blanks and quotes around it.
[[nodiscard]] std::vector<std::string_view> fields_of(std::string_view line, std::string_view delimiters);

[[nodiscard]] std::string upper_case(std::string_view text);

// Without blanks at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

// A whole word of decimal digits.
[[nodiscard]] std::optional<unsigned long long> number_in(std::string_view word);

// Throws InputError if it is no word for yes or no.
[[nodiscard]] bool is_yes(std::string_view word);

// `1 line`, `2 lines`
[[nodiscard]] std::string counted(std::size_t count, std::string_view thing);

// A user's text for a message: in quotes, cut if it is long, and with nothing that a terminal would act on.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace unvex
