#include <unvex/verbs/terminal.hpp>

#include <algorithm>
#include <cstdlib>

#include <unistd.h>

namespace unvex::verbs {

OutputStyle output_style() {
    static const OutputStyle style = [] {
        if (isatty(STDOUT_FILENO) == 0) return OutputStyle::plain;
        const char* no_colour = std::getenv("NO_COLOR");
        return no_colour != nullptr && *no_colour != '\0' ? OutputStyle::terminal : OutputStyle::colour;
    }();
    return style;
}

std::string printable(std::string text, std::string_view keeping) {
    const auto is_control = [&](char letter) {
        return letter >= 0 && letter < ' ' && keeping.find(letter) == std::string_view::npos;
    };
    std::ranges::replace_if(text, is_control, '?');
    return text;
}

}  // namespace unvex::verbs
