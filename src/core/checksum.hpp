#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace unvex {

// XXH3: finds accidental damage, and is no defence against forgery.
[[nodiscard]] std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0);

}  // namespace unvex
