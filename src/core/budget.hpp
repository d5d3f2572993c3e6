#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <limits>
#include <optional>
#include <string_view>

#include <unvex/core/errors.hpp>
#include <unvex/core/simd.hpp>

namespace unvex {

inline constexpr std::size_t megabyte = std::size_t{1} << 20;

// The cores that this process may use.
[[nodiscard]] unsigned available_cores();

using Clock = std::chrono::steady_clock;

[[nodiscard]] inline double seconds_between(Clock::time_point from, Clock::time_point to) {
    return std::chrono::duration<double>{to - from}.count();
}

[[nodiscard]] inline Clock::time_point seconds_after(Clock::time_point from, double seconds) {
    return from + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>{seconds});
}

[[nodiscard]] inline double seconds_since(Clock::time_point start) {
    return seconds_between(start, Clock::now());
}

// What a job may use. No exact answer depends on it.
struct Budget {
    unsigned threads = available_cores();
    std::optional<Clock::time_point> deadline;
    // Bytes of working memory. Mapped tables are not counted, since the system can drop their pages.
    std::size_t memory = std::numeric_limits<std::size_t>::max();
    const std::atomic<bool>* cancelled = nullptr;
    InstructionSet instructions = best_instruction_set();

    // Throws Interrupted or LimitError if the job must stop.
    void check() const;

    // Throws LimitError if `bytes` are more than the budget allows.
    void require_memory(std::size_t bytes, std::string_view job) const;

    // The budget of one of `jobs` single-threaded jobs that run side by side.
    [[nodiscard]] Budget share(unsigned jobs) const;
};

// For a search that keeps its best so far: calls search(), and tells whether the budget let it finish.
template <typename Search>
bool until_stopped(const Search& search) {
    try {
        search();
        return true;
    } catch (const LimitError&) {
        return false;
    } catch (const Interrupted&) {
        return false;
    }
}

// The same question, for one that asks as it goes.
[[nodiscard]] inline bool is_spent(const Budget& budget) {
    return !until_stopped([&] { budget.check(); });
}

}  // namespace unvex
