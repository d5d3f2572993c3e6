#pragma once

// Version 115 of fumen, the format in which players share fields.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <unvex/pc/page.hpp>

namespace unvex::pc {

inline constexpr std::size_t most_pages = 100'000;

// Bare or in a link, and of any version.
[[nodiscard]] bool has_fumen(std::string_view text);

// Each page has the comment that it shows. Throws InputError, which names the page and the character.
[[nodiscard]] std::vector<Page> read_fumen(std::string_view text);

[[nodiscard]] std::string fumen_of(std::span<const Page> pages);

[[nodiscard]] inline std::string link_to(std::string_view fumen) {
    return "https://fumen.zui.jp/?" + std::string{fumen};
}

}  // namespace unvex::pc
