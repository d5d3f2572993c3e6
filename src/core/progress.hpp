#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace unvex {

// Told, by one thread at a time, how far a stage of a long job has come. A stage ends with done == total.
using Progress = std::function<void(std::string_view stage, std::uint64_t done, std::uint64_t total)>;

inline void ignore_progress(std::string_view /*stage*/, std::uint64_t /*done*/, std::uint64_t /*total*/) {}

}  // namespace unvex
