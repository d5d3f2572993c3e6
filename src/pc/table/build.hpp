#pragma once

#include <filesystem>
#include <optional>

#include <unvex/pc/table/reachable.hpp>
#include <unvex/pc/table/table.hpp>

namespace unvex::pc {

// Derives the table from the rules and writes it, whole or not at all. If `fields` has the graph's fields, the search
// for them is skipped. The file is the same either way, and for every budget.
void build_table(const std::filesystem::path& path, std::optional<FieldLayers> fields, const Budget& budget,
                 const Progress& progress);

// A table of the fields that can follow one, whose full rows are at the bottom and whose cells are a multiple of four.
// Its file is gone when this returns, and only stays mapped.
[[nodiscard]] Table table_from(Field start, KickName kicks, const Budget& budget, const Progress& progress);

}  // namespace unvex::pc
