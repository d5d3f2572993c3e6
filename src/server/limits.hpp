#pragma once

#include <cstddef>
#include <cstdint>

#include <unvex/core/budget.hpp>
#include <unvex/core/memory.hpp>

namespace unvex::server {

inline constexpr std::size_t most_body_megabytes = 32;

// What `unvex web` can be told to allow.
struct Limits {
    // Of each job.
    double seconds = 600;
    std::uint64_t megabytes = 2048;
    // At once.
    unsigned jobs = 16;
    std::uint64_t total_megabytes = available_memory() / megabyte;
};

}  // namespace unvex::server
