#pragma once

// A batch has one `QUEUE BAG` a line.

#include <span>

#include <unvex/core/text.hpp>
#include <unvex/pc/query.hpp>

namespace unvex::pc {

// How many lines at the top are a title or a header. So that a mistyped query is reported, a line is one if it follows
// a `queue` header, or if it has a bag or half a queue and does not start like a sentence.
[[nodiscard]] std::size_t heading_lines(std::span<const Line> lines);

// `settings` with the queue and the bag of a line.
[[nodiscard]] Query read_batch_line(std::string_view line, Query settings);

}  // namespace unvex::pc
