#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace unvex {

// XXH3: finds accidental damage, and is no defence against forgery.
[[nodiscard]] std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0);

// In 16 hexadecimal digits.
[[nodiscard]] std::string checksum_text(std::string_view text);

}  // namespace unvex
