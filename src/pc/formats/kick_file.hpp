#pragma once

#include <string_view>

#include <unvex/pc/kicks.hpp>

namespace unvex::pc {

// solution-finder's .properties files, with lines such as `L.NE=(0,0)(-1,+1)(@0,-2)` and `J.NE=&L.NE`. Throws
// InputError.
[[nodiscard]] Kicks read_kick_file(std::string_view text);

}  // namespace unvex::pc
