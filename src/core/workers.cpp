#include <unvex/core/workers.hpp>

#include <algorithm>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

namespace unvex {
namespace {

unsigned this_worker() {
    return static_cast<unsigned>(tbb::this_task_arena::current_thread_index());
}

}  // namespace

struct Workers::Threads : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(const Budget& budget) : budget_{budget}, count_{std::clamp(budget.threads, 1U, available_cores())} {}

Workers::~Workers() = default;

Workers::Threads& Workers::threads() {
    if (!threads_) threads_ = std::make_unique<Threads>(static_cast<int>(count_));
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
    threads().execute(
        [&] { tbb::parallel_for(std::size_t{0}, tasks, [&](std::size_t task) { run_checked(task, this_worker()); }); });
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
    std::size_t next_task = 0;
    const auto issue = [&](tbb::flow_control& control) {
        if (next_task == tasks) control.stop();
        return next_task++;
    };
    const auto work = [&](std::size_t task) {
        budget_.check();
        produce(task, this_worker());
        return task;
    };
    threads().execute([&] {
        tbb::parallel_pipeline(tasks_in_flight(),
                               tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, issue) &
                                   tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, work) &
                                   tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, consume));
    });
}

}  // namespace unvex
