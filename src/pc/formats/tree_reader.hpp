#pragma once

#include <string_view>

#include <unvex/pc/query.hpp>

namespace unvex::pc {

// Reads either form of `hydra_tree.hpp`. It checks the shape of the tree, and not its moves. Throws InputError.
[[nodiscard]] Tree read_hydra_tree(std::string_view text);

}  // namespace unvex::pc
