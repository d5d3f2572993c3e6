#include <unvex/pc/formats/comment.hpp>

#include <charconv>
#include <codecvt>
#include <locale>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/notation.hpp>

namespace unvex::pc {
namespace {

// Text that is no valid Unicode becomes a question mark.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
auto converter() {
    return std::wstring_convert<std::codecvt_utf8_utf16<char16_t>, char16_t>{"?", u"?"};
}
#pragma GCC diagnostic pop

bool is_plain(char16_t unit) {
    return unit < 128 && (std::isalnum(unit) != 0 ||
                          std::string_view{"@*_+-./"}.find(static_cast<char>(unit)) != std::string_view::npos);
}

struct Quiz {
    std::string hold;
    // The current piece, and those after it.
    std::string next;
    // From the `;` on.
    std::string rest;
};

std::optional<Quiz> quiz_in(std::string_view comment) {
    if (!comment.starts_with("#Q=[")) return std::nullopt;
    const std::string_view head = comment.substr(0, comment.find(';'));
    const std::size_t middle = head.find("](");
    const std::size_t end = head.find(')');
    if (middle > 5 || end < middle || end > middle + 3) return std::nullopt;
    Quiz quiz{upper_case(head.substr(4, middle - 4)),
              upper_case(head.substr(middle + 2, end - middle - 2)) + upper_case(trimmed(head.substr(end + 1))),
              std::string{comment.substr(head.size())}};
    return pieces_in(quiz.hold + quiz.next) ? std::optional{quiz} : std::nullopt;
}

}  // namespace

std::string escaped(std::string_view text) {
    if (std::ranges::all_of(text, [](char letter) { return is_plain(static_cast<unsigned char>(letter)); })) {
        return std::string{text};
    }
    std::string result;
    for (const char16_t unit : converter().from_bytes(text.data(), text.data() + text.size())) {
        if (is_plain(unit)) {
            result += static_cast<char>(unit);
        } else {
            result += unit < 256 ? fmt::format("%{:02X}", unsigned{unit}) : fmt::format("%u{:04X}", unsigned{unit});
        }
    }
    return result;
}

std::string unescaped(std::string_view text) {
    if (text.find('%') == std::string_view::npos) return std::string{text};
    std::u16string units;
    while (!text.empty()) {
        const std::size_t mark = text.starts_with("%u") ? 2 : 1;
        const std::string_view digits = text.substr(mark, 2 * mark);
        std::uint16_t unit = 0;
        const bool is_code = text[0] == '%' && digits.size() == 2 * mark &&
                             std::from_chars(digits.begin(), digits.end(), unit, 16).ptr == digits.end();
        units += is_code ? unit : static_cast<char16_t>(static_cast<unsigned char>(text[0]));
        text.remove_prefix(is_code ? 3 * mark : 1);
    }
    return converter().to_bytes(units);
}

std::optional<std::string> quiz_pieces_in(std::string_view comment) {
    const std::optional<Quiz> quiz = quiz_in(comment);
    return quiz ? std::optional{quiz->hold + quiz->next} : std::nullopt;
}

std::string comment_after(const std::string& comment, std::optional<Piece> locked) {
    std::optional<Quiz> quiz = quiz_in(comment);
    if (!quiz || !locked) return comment;
    auto& [hold, next, rest] = *quiz;
    const std::string placed{letter_of(*locked)};
    if (next.starts_with(placed)) {
        next.erase(0, 1);
    } else if (hold == placed || (hold.empty() && next.find(placed) == 1)) {
        const std::size_t drawn = hold.empty() ? 2 : 1;
        hold = next.substr(0, 1);
        next.erase(0, drawn);
    } else {
        return comment;
    }
    if (next.empty()) next.swap(hold);
    if (next.empty()) return rest.substr(rest.empty() ? 0 : 1);
    return fmt::format("#Q=[{}]({}){}{}", hold, next[0], next.substr(1), rest);
}

}  // namespace unvex::pc
