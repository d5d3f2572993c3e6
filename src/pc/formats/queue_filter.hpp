#pragma once

#include <unvex/pc/formats/scanner.hpp>

namespace unvex::pc {

// What stands between the braces of a pattern, as a test of a queue's letters.
[[nodiscard]] Condition<std::string_view> read_queue_filter(Scanner& scanner);

}  // namespace unvex::pc
