#pragma once

#include <array>
#include <vector>

#include <unvex/core/progress.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/pc/table/layout.hpp>
#include <unvex/pc/table/successors.hpp>

namespace unvex::pc {

// The fields of each layer, ascending.
using FieldLayers = PerLayer<std::vector<NumberedField>>;

// Fields that can be built from `start`: all that lead on to a perfect clear, and some that do not.
[[nodiscard]] FieldLayers reachable_fields(Field start, const Successors& successors, Workers& workers,
                                           const Progress& progress);

// A map of fields to their numbers. It leaves out the empty field, which is no move's target.
[[nodiscard]] FieldMap map_of(const std::vector<NumberedField>& fields, std::size_t most_fields, Workers& workers);

}  // namespace unvex::pc
