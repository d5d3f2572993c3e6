#pragma once

#include <unvex/core/arena.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/pc/solver/groups.hpp>

namespace unvex::pc {

// The first half of a sweep: fills in the classes that a game can reach, whatever is revealed, above the leaf layer.
void reach_classes(GroupLayers& groups, const Game& game, const Table& table, Arena& arena, Workers& workers);

}  // namespace unvex::pc
