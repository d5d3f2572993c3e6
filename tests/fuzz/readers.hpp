#pragma once

// Every parser and stored format, as a function of bytes. libFuzzer drives them, and the ordinary tests keep them
// whole.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace unvex::fuzz {

struct Reader {
    std::string_view name;
    // Also puts what it has read to some use, and throws std::logic_error if that is not as it must be.
    void (*read)(std::string_view bytes);
    // Inputs that it accepts.
    std::vector<std::string> (*seeds)();
};

[[nodiscard]] std::span<const Reader> readers();

// False if the reader refuses the bytes in one of the ways that it may. Anything else that it throws is a fault.
bool accepts(const Reader& reader, std::string_view bytes);

}  // namespace unvex::fuzz
