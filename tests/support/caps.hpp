#pragma once

// Safety caps for commands that must end soon. They are far above what a right program needs.

#include <string>

namespace unvex::testing {

// A sanitizer reserves terabytes of addresses, and is many times slower.
#ifdef __SANITIZE_ADDRESS__
inline constexpr bool is_sanitized = true;
#elif defined(__has_feature)
inline constexpr bool is_sanitized = __has_feature(address_sanitizer);
#else
inline constexpr bool is_sanitized = false;
#endif

// The shell line, with 2 GB and 10 s of processor time for each of its programs.
inline std::string capped(const std::string& line) {
    return (is_sanitized ? "ulimit -t 200; " : "ulimit -t 10; ulimit -v 2000000; ") + line;
}

}  // namespace unvex::testing
