#pragma once

#include <cstddef>
#include <string_view>

namespace unvex {

inline constexpr std::size_t deepest_json = 32;

// Throws InputError if the text is nested deeper than that, or has more values. It comes before a parser, which takes
// up to a hundred bytes for each byte of such a text.
void require_json_within(std::string_view text, std::size_t most_values);

}  // namespace unvex
