#pragma once

#include <string>

#include <unvex/commands/pc_chance.hpp>
#include <unvex/commands/pc_table.hpp>

namespace unvex::commands {

// One object, on one line. docs/pc.md lists the fields.
[[nodiscard]] std::string json_of(const ChanceAnswer& answer);
[[nodiscard]] std::string json_of(const TableReport& report);

}  // namespace unvex::commands
