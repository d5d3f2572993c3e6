#pragma once

#include <unvex/core/arena.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/pc/solver/groups.hpp>

namespace unvex::pc {

// `promising` keeps only the best few classes of the ranked layer, and moves to any other then count as lost. What is
// won there can be won, but more might be.
enum class Breadth : bool { promising, all };

// The first half of a sweep: fills in the classes that a game can reach, whatever is revealed, above the leaf layer.
void reach_classes(GroupLayers& groups, const Game& game, Breadth breadth, const Table& table, Arena& arena,
                   Workers& workers);

}  // namespace unvex::pc
