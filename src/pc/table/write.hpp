#pragma once

#include <unvex/core/block_table.hpp>
#include <unvex/pc/table/classes.hpp>

namespace unvex::pc {

// Writes and commits the blocks that layout.hpp describes.
void write_table(ClassGraph graph, BlockTableWriter& file, Workers& workers, const Progress& progress);

}  // namespace unvex::pc
