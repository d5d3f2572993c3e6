#pragma once

#include <unvex/pc/known/task.hpp>

namespace unvex::pc {

// Replays placements with approach.hpp alone, taking the pieces from a queue. Returns each piece's pose at the time, or
// throws CheckFailure.
[[nodiscard]] std::vector<Pose> checked_poses(std::span<const Placement> placements, Queue queue, unsigned length,
                                              const Task& task);

}  // namespace unvex::pc
