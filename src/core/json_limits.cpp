#include <unvex/core/json_limits.hpp>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>

namespace unvex {

void require_json_within(std::string_view text, std::size_t most_values) {
    std::size_t depth = 0;
    std::size_t values = 0;
    bool in_string = false;
    for (std::size_t place = 0; place < text.size(); ++place) {
        const char letter = text[place];
        if (letter == '\\') ++place;
        if (letter == '"') in_string = !in_string;
        if (in_string) continue;
        const bool opens = letter == '[' || letter == '{';
        if ((letter == ']' || letter == '}') && depth > 0) --depth;
        if (opens && ++depth > deepest_json) {
            throw InputError{fmt::format("the JSON is nested deeper than the limit of {}", deepest_json)};
        }
        if ((opens || letter == ',') && ++values > most_values) {
            throw InputError{fmt::format("the JSON has more than the limit of {} values", most_values)};
        }
    }
}

}  // namespace unvex
