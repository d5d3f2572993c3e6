#pragma once

#include <unvex/core/budget.hpp>
#include <unvex/pc/check.hpp>
#include <unvex/pc/page.hpp>
#include <unvex/pc/query.hpp>
#include <unvex/picture/figure.hpp>

namespace unvex::pc {

// The piece that is being placed stands out.
[[nodiscard]] picture::Drawing picture_of(Grid grid, int least_rows, const std::optional<Placement>& placing = {});

// For `web/viewers/tree.js`. The query is null for a tree from a file, which does not record it. Throws InputError if
// the tree is none that can be played.
[[nodiscard]] picture::Figure picture_of(const Tree& tree, const Query* query, const Checker& checker,
                                         const Budget& budget);

}  // namespace unvex::pc
