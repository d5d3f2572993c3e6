#pragma once

#include <string>

#include <unvex/pc/query.hpp>

namespace unvex::pc {

// The text of Hydra's tree_data.js.
[[nodiscard]] std::string hydra_tree_text(const Tree& tree);

// The same two values as a JSON object.
[[nodiscard]] std::string hydra_tree_json(const Tree& tree);

}  // namespace unvex::pc
