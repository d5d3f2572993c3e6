#pragma once

// A field in any form that players have: a fumen, Hydra's hash, or a drawing.

#include <optional>
#include <string_view>
#include <vector>

#include <unvex/pc/page.hpp>

namespace unvex::pc {

struct FieldText {
    std::vector<Page> pages;
    // A drawing may start with the number of lines to clear.
    std::optional<unsigned> lines{};
};

// Whether an argument is the field itself, and not the name of a file.
[[nodiscard]] bool is_typed_field(std::string_view text);

// Throws InputError.
[[nodiscard]] FieldText read_field_text(std::string_view text);

}  // namespace unvex::pc
