#pragma once

// What text for people needs to know of where it goes.

#include <cstdint>
#include <string>
#include <string_view>

namespace unvex::verbs {

enum class OutputStyle : std::uint8_t { plain, terminal, colour };

// What standard output can show.
[[nodiscard]] OutputStyle output_style();

// A user's text on one line, with nothing that a terminal would act on.
[[nodiscard]] std::string printable(std::string text, std::string_view keeping = "");

}  // namespace unvex::verbs
