#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string_view>

#include <unvex/core/budget.hpp>

namespace unvex {

// Told, by one thread at a time, how far a stage of a long job has come. A stage ends with done == total.
using Progress = std::function<void(std::string_view stage, std::uint64_t done, std::uint64_t total)>;

inline void ignore_progress(std::string_view /*stage*/, std::uint64_t /*done*/, std::uint64_t /*total*/) {}

// For a search that runs until its deadline, or else for some steps.
inline void report_progress(const Progress& progress, std::string_view stage, Clock::time_point start,
                            const Budget& budget, std::uint64_t done, std::optional<std::uint64_t> steps) {
    if (!budget.deadline) return progress(stage, done, steps.value_or(done));
    const auto since_start = [&](Clock::time_point time) {
        return static_cast<std::uint64_t>(std::chrono::ceil<std::chrono::milliseconds>(time - start).count());
    };
    return progress(stage, since_start(std::min(Clock::now(), *budget.deadline)), since_start(*budget.deadline));
}

}  // namespace unvex
