#pragma once

// Hydra's graph.bin. It has one record a field, in ascending order: the hash in five bytes, big-endian, and then for
// each piece a count in one byte and that many indices of target fields, ascending, in three bytes, little-endian.

#include <cstddef>
#include <span>

#include <unvex/core/files.hpp>
#include <unvex/pc/table/reachable.hpp>
#include <unvex/pc/table/table.hpp>

namespace unvex::pc {

void write_hydra_graph(const Table& table, const ByteSink& sink, Workers& workers, const Progress& progress);

// The fields of a graph.bin. Throws InputError unless it is the whole graph, since any other would give wrong answers.
[[nodiscard]] FieldLayers read_hydra_graph(std::span<const std::byte> bytes);

}  // namespace unvex::pc
