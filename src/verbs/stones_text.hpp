#pragma once

#include <span>
#include <string>

#include <unvex/commands/stones_json.hpp>

namespace unvex::verbs {

// `7 ones reach 71`
[[nodiscard]] std::string headline_of(const stones::Board& board);

// The verdict, and any counts.
[[nodiscard]] std::string text_of(const stones::Proof& proof);

[[nodiscard]] std::string text_of(std::span<const commands::Record> records);

}  // namespace unvex::verbs
