#pragma once

// Each answer as one line of JSON, without its end.

#include <unvex/commands/hex_history.hpp>

namespace unvex::commands {

[[nodiscard]] std::string json_of(const ScoredGame& game);
[[nodiscard]] std::string json_of(const storage::Run& run);
[[nodiscard]] std::string json_of(const RunComparison& comparison);

}  // namespace unvex::commands
