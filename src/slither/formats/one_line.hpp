#pragma once

// The formats that put a puzzle on one line. The readers throw InputError.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <unvex/slither/formats/entry.hpp>

namespace unvex::slither {

// `[name] rows cols cells [inside]`. Nothing unless the cells are as many as the size says.
[[nodiscard]] std::optional<Entry> read_list_line(std::span<const std::string_view> words);
// Throws if the words look like such a line, but for the number of cells.
void refuse_broken_list_line(std::span<const std::string_view> words);
// As one word.
[[nodiscard]] std::string list_name_of(const Entry& entry);
[[nodiscard]] std::string list_line_of(const Entry& entry);

[[nodiscard]] bool is_url(std::string_view word);
[[nodiscard]] Puzzle read_url(std::string_view word);
[[nodiscard]] std::string url_of(const Puzzle& puzzle);

[[nodiscard]] bool is_loopy_id(std::string_view word);
[[nodiscard]] Puzzle read_loopy_id(std::string_view word);
// The part after the colon, which puzzle-loop.com uses alone.
[[nodiscard]] Puzzle read_loopy_body(std::string_view body, Size size);
[[nodiscard]] std::string loopy_id_of(const Puzzle& puzzle);

}  // namespace unvex::slither
