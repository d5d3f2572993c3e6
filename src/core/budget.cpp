#include <unvex/core/budget.hpp>

#include <algorithm>
#include <thread>

#include <fmt/core.h>
#include <sched.h>

#include <unvex/core/errors.hpp>

namespace unvex {

// Asks the system directly, because starting oneTBB would cost a short command a tenth of its time.
unsigned available_cores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
    return std::max(1U, std::thread::hardware_concurrency());
}

void Budget::check() const {
    if (cancelled != nullptr && cancelled->load(std::memory_order_relaxed)) throw Interrupted{};
    if (deadline && Clock::now() >= *deadline) throw LimitError{"the time limit was reached"};
}

void Budget::require_memory(std::size_t bytes, std::string_view job) const {
    if (bytes <= memory) return;
    throw LimitError{fmt::format("the memory limit was reached: {} needs at least {} MB and has {} MB", job,
                                 (bytes + megabyte - 1) / megabyte, memory / megabyte)};
}

Budget Budget::share(unsigned jobs) const {
    Budget part = *this;
    part.threads = 1;
    part.memory = memory / jobs;
    return part;
}

}  // namespace unvex
