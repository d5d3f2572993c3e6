#pragma once

#include <string_view>

#include <unvex/core/errors.hpp>
#include <unvex/pc/query.hpp>

namespace unvex::pc {

class WeightOutOfRange : public InputError {
public:
    using InputError::InputError;
};

// Hydra's weights.txt: for each of the 127 bags that are not full, its letters or `null`, and then seven weights.
// A title may come first, and a header that names the seven pieces gives the order of the columns.
[[nodiscard]] Weights read_weights(std::string_view text);

}  // namespace unvex::pc
