#include <unvex/core/checksum.hpp>

#define XXH_INLINE_ALL
#include <fmt/core.h>
#include <xxhash.h>

namespace unvex {

std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string checksum_text(std::string_view text) {
    return fmt::format("{:016x}", checksum(std::as_bytes(std::span{text})));
}

}  // namespace unvex
