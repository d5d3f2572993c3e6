#pragma once

// A solution is a set of placements that fills a task. It covers a queue if hold allows an order in which each piece
// can get to its place and rests there.

#include <functional>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/pc/known/orders.hpp>
#include <unvex/pc/known/task.hpp>

namespace unvex::pc {

struct KnownSolution {
    // In an order that its first queue allows, with as few soft drops as can be. The checker has replayed that.
    std::vector<Placement> placements;
    std::vector<Pose> poses;
    Counts counts = 0;
    unsigned soft_drops = 0;
    QueueSet covered;
    // Where they were asked for: the orders of pieces that can be played, and those of them that a queue allows.
    std::vector<Queue> orders{};
    std::vector<Queue> allowed_orders{};
};

enum class WithOrders : bool { no, yes };

// Those that cover a queue, from the one that covers the most.
[[nodiscard]] std::vector<KnownSolution> solutions_of(const Task& task, const Queues& queues, WithOrders with_orders,
                                                      const Budget& budget);

// The queues that some solution covers, without keeping the solutions.
[[nodiscard]] QueueSet won_by_solutions(const Task& task, const Queues& queues, const Budget& budget);

[[nodiscard]] QueueSet covered_by_any(std::span<const KnownSolution> solutions, const Queues& queues);

}  // namespace unvex::pc
