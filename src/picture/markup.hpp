#pragma once

// SVG and HTML under construction. Tags can only come from literals, and all other text is escaped here, so what a
// user wrote stays text.

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace unvex::picture {

class Markup {
public:
    // A literal with a `{}` for each value.
    template <std::size_t Holes>
    struct Pattern {
        consteval Pattern(const char* literal) : text{literal} {
            std::size_t holes = 0;
            for (std::size_t at = text.find("{}"); at != std::string_view::npos; at = text.find("{}", at + 2)) ++holes;
            if (holes != Holes) throw std::logic_error{"the holes and the values differ in number"};
        }

        std::string_view text;
    };

    // A value is a number, a letter, text or other markup.
    template <typename... Values>
    Markup& add(Pattern<sizeof...(Values)> pattern, const Values&... values) {
        (put_after_text(pattern.text, values), ...);
        text_ += pattern.text;
        return *this;
    }

    // A style sheet or a script of `web/viewers`, as it is.
    Markup& add_asset(std::string_view name);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void put_after_text(std::string_view& pattern, const auto& value) {
        const std::size_t hole = pattern.find("{}");
        text_ += pattern.substr(0, hole);
        pattern.remove_prefix(hole + 2);
        put(value);
    }

    void put(std::string_view text);
    void put(char letter) { put(std::string_view{&letter, 1}); }
    void put(double number);
    void put(std::integral auto number) { text_ += std::to_string(number); }
    void put(const Markup& markup) { text_ += markup.text_; }

    std::string text_;
};

}  // namespace unvex::picture
