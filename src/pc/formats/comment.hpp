#pragma once

// What a fumen's comments hold.

#include <optional>
#include <string>
#include <string_view>

#include <unvex/pc/rules.hpp>

namespace unvex::pc {

// JavaScript's escape() and unescape(), from and to UTF-8.
[[nodiscard]] std::string escaped(std::string_view text);
[[nodiscard]] std::string unescaped(std::string_view text);

// The held piece, the current one and the queue, if the comment is a quiz: `#Q=[H](C)NEXT`.
[[nodiscard]] std::optional<std::string> quiz_pieces_in(std::string_view comment);

// What the next page shows, if it has no comment of its own. Only a quiz changes.
[[nodiscard]] std::string comment_after(const std::string& comment, std::optional<Piece> locked);

}  // namespace unvex::pc
