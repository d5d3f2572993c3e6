#pragma once

#include <unvex/core/budget.hpp>
#include <unvex/core/progress.hpp>
#include <unvex/pc/known/task.hpp>

namespace unvex::pc {

// For tests: each gives the same answer.
enum class PercentMethod : std::uint8_t { fastest, tilings, descent };

// The queues with which a task's perfect clear can be made. None may be longer than the pieces that matter.
[[nodiscard]] QueueSet winnable_queues(const Task& task, const Queues& queues, const Budget& budget,
                                       const Progress& progress = ignore_progress,
                                       PercentMethod method = PercentMethod::fastest);

}  // namespace unvex::pc
