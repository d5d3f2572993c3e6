#pragma once

// Reads a file in any format, told by its content, and writes a puzzle in any.

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include <unvex/core/errors.hpp>
#include <unvex/core/text.hpp>
#include <unvex/slither/formats/entry.hpp>

namespace unvex::slither {

// Is told of a file's parts in order. A bad puzzle costs the others nothing.
struct EntrySink {
    std::function<void(Entry)> entry;
    std::function<void(const InputError&)> error;
    std::function<void(const Line&)> title;
};

// With a size, each line is instead a puzzle-loop.com task of that size. Throws InputError if the bytes are not text.
void read_entries(std::string_view text, std::optional<Size> task_size, const EntrySink& sink);

// A file that has only a solution to this puzzle, as its inside cells or in a format with edges. Throws InputError.
[[nodiscard]] Marks read_solution(std::string_view text, const Puzzle& puzzle);

enum class Format : std::uint8_t { list, plain, tokens, url, pzprv3, loopy, janko, drawing };

inline constexpr std::array<std::string_view, 8> format_names{"list",   "plain", "tokens", "url",
                                                              "pzprv3", "loopy", "janko",  "drawing"};

// Whole lines.
[[nodiscard]] std::string written(const Entry& entry, Format format);

// What goes above one of several puzzles, so that it can be told from the last.
[[nodiscard]] std::string heading_of(const Entry& entry, Format format);

}  // namespace unvex::slither
