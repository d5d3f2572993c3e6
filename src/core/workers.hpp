#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <unvex/core/budget.hpp>

namespace unvex {

// Runs loops on a budget's threads, and checks the budget before each task. oneTBB starts with the first loop that
// can use a second thread.
class Workers {
public:
    explicit Workers(const Budget& budget);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    [[nodiscard]] const Budget& budget() const { return budget_; }
    [[nodiscard]] unsigned count() const { return count_; }

    // Calls run(task, worker) for each task below `tasks`. Calls that overlap have different workers, below count().
    void for_each(std::size_t tasks, const std::function<void(std::size_t, unsigned)>& run);

    // Calls produce(task, worker) side by side, and consume(task, product) one at a time in the order of the tasks.
    template <typename Produce, typename Consume>
    void in_order(std::size_t tasks, const Produce& produce, const Consume& consume) {
        std::vector<decltype(produce(tasks, count_))> products(tasks_in_flight());
        pipeline(
            tasks, [&](std::size_t task, unsigned worker) { products[task % products.size()] = produce(task, worker); },
            [&](std::size_t task) { consume(task, std::move(products[task % products.size()])); });
    }

private:
    struct Threads;

    // Enough that one slow task does not leave the other workers idle.
    [[nodiscard]] std::size_t tasks_in_flight() const { return std::size_t{16} * count_; }

    void pipeline(std::size_t tasks, const std::function<void(std::size_t, unsigned)>& produce,
                  const std::function<void(std::size_t)>& consume);
    Threads& threads();

    Budget budget_;
    unsigned count_;
    std::unique_ptr<Threads> threads_;
};

// The number of parts of size `part` that hold `whole`.
[[nodiscard]] constexpr std::size_t parts_of(std::size_t whole, std::size_t part) {
    return (whole + part - 1) / part;
}

// Part number `index` of `elements`. The last may be short.
template <typename Elements>
[[nodiscard]] auto part_of(Elements& elements, std::size_t index, std::size_t part) {
    const std::span rest = std::span{elements}.subspan(index * part);
    return rest.first(std::min(part, rest.size()));
}

}  // namespace unvex
