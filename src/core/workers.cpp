#include <unvex/core/workers.hpp>

#include <algorithm>
#include <cstdint>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#ifdef UNVEX_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace unvex {
namespace {

// ThreadSanitizer cannot see into oneTBB, so it is told of each order that oneTBB keeps, and of no other.
#ifdef UNVEX_THREAD_SANITIZER
void come_after(void* key) {
    __tsan_acquire(key);
}

void come_before(void* key) {
    __tsan_release(key);
}
#else
void come_after(void* /*key*/) {}
void come_before(void* /*key*/) {}
#endif

// The calls that have one key come one after another. Only its address matters.
using Key = std::uint64_t;

class Turn {
public:
    explicit Turn(Key& key) : key_{key} { come_after(&key_); }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { come_before(&key_); }

private:
    Key& key_;
};

unsigned this_worker() {
    return static_cast<unsigned>(tbb::this_task_arena::current_thread_index());
}

// While it lives, the keys are lent to other threads.
class Loop {
public:
    explicit Loop(std::span<Key> keys) : keys_{keys} {
        for (Key& key : keys_) come_before(&key);
    }
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop() {
        for (Key& key : keys_) come_after(&key);
    }

private:
    std::span<Key> keys_;
};

}  // namespace

struct Workers::Threads : tbb::task_arena {
    Threads(unsigned workers, std::size_t products)
        : task_arena{static_cast<int>(workers)}, of_workers(workers), of_products(products) {}

    std::vector<Key> of_workers;
    std::vector<Key> of_products;
    Key of_consumer = 0;
};

Workers::Workers(const Budget& budget) : budget_{budget}, count_{std::clamp(budget.threads, 1U, available_cores())} {}

Workers::~Workers() = default;

Workers::Threads& Workers::threads() {
    if (!threads_) threads_ = std::make_unique<Threads>(count_, tasks_in_flight());
    return *threads_;
}

void Workers::for_each(std::size_t tasks, const std::function<void(std::size_t, unsigned)>& run) {
    const auto run_checked = [&](std::size_t task, unsigned worker) {
        budget_.check();
        run(task, worker);
    };
    if (count_ == 1 || tasks <= 1) {
        for (std::size_t task = 0; task < tasks; ++task) run_checked(task, 0);
        return;
    }
    Threads& arena = threads();
    const auto work = [&](std::size_t task) {
        const Turn as_worker{arena.of_workers[this_worker()]};
        run_checked(task, this_worker());
    };
    const Loop loop{arena.of_workers};
    arena.execute([&] { tbb::parallel_for(std::size_t{0}, tasks, work); });
}

void Workers::pipeline(std::size_t tasks, const std::function<void(std::size_t, unsigned)>& produce,
                       const std::function<void(std::size_t)>& consume) {
    if (count_ == 1 || tasks <= 1) {
        for_each(tasks, [&](std::size_t task, unsigned worker) {
            produce(task, worker);
            consume(task);
        });
        return;
    }
    Threads& arena = threads();
    std::size_t next_task = 0;
    const auto issue = [&](tbb::flow_control& control) {
        if (next_task == tasks) control.stop();
        return next_task++;
    };
    const auto work = [&](std::size_t task) {
        const Turn as_worker{arena.of_workers[this_worker()]};
        const Turn at_product{arena.of_products[task % tasks_in_flight()]};
        budget_.check();
        produce(task, this_worker());
        return task;
    };
    const auto finish = [&](std::size_t task) {
        const Turn as_consumer{arena.of_consumer};
        const Turn at_product{arena.of_products[task % tasks_in_flight()]};
        consume(task);
    };
    const Loop loop{arena.of_workers};
    const Loop products{arena.of_products};
    arena.execute([&] {
        tbb::parallel_pipeline(tasks_in_flight(),
                               tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, issue) &
                                   tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, work) &
                                   tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, finish));
    });
}

}  // namespace unvex
