#pragma once

#include <string>

#include <unvex/commands/pc_chance.hpp>
#include <unvex/commands/pc_table.hpp>

namespace unvex::verbs {

// `838/840 (99.76%)`
[[nodiscard]] std::string chance_text(std::uint32_t wins, pc::Cost cost, const commands::ChanceAnswer& answer);
// `hold, then place J, to field 525184`
[[nodiscard]] std::string move_text(const pc::FirstMove& first, const commands::ChanceAnswer& answer);
[[nodiscard]] std::string headline_of(const commands::ChanceAnswer& answer);
// Every first move, if the answer has them.
[[nodiscard]] std::vector<pc::FirstMove> best_first(const commands::ChanceAnswer& answer);

// The chance, the best move drawn, and every first move if they were asked for.
[[nodiscard]] std::string text_of(const commands::ChanceAnswer& answer);

// The same for a batch: one line, and one more for each first move.
[[nodiscard]] std::string brief_text_of(const commands::ChanceAnswer& answer);

[[nodiscard]] std::string text_of(const commands::TableReport& report);

}  // namespace unvex::verbs
