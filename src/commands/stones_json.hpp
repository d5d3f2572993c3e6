#pragma once

// Each answer as one line of JSON, without its end.

#include <unvex/commands/stones_records.hpp>
#include <unvex/commands/stones_score.hpp>
#include <unvex/commands/stones_search.hpp>

namespace unvex::commands {

// `proved` is about the score: that no board of these ones, or of as many, does better.
[[nodiscard]] std::string json_of(const stones::Board& board, bool proved);
[[nodiscard]] std::string json_of(const stones::Board& board, const stones::Proof& proof);
[[nodiscard]] std::string json_of(const CheckedBoard& checked);
[[nodiscard]] std::string json_of(const Record& record);

}  // namespace unvex::commands
