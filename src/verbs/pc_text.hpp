#pragma once

#include <string>

#include <unvex/commands/pc_chance.hpp>
#include <unvex/commands/pc_table.hpp>

namespace unvex::cli {

// The chance, the best move drawn, and every first move if they were asked for.
[[nodiscard]] std::string text_of(const commands::ChanceAnswer& answer);

// The same for a batch: one line, and one more for each first move.
[[nodiscard]] std::string brief_text_of(const commands::ChanceAnswer& answer);

[[nodiscard]] std::string text_of(const commands::TableReport& report);

}  // namespace unvex::cli
