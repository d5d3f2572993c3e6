#pragma once

#include <unvex/commands/elevator_solve.hpp>

namespace unvex::verbs {

// `part 1: 11 steps, proved`
[[nodiscard]] std::string headline_of(const commands::SolvedPart& solved);

// With the plan, if there is one, which is drawn floor by floor if the puzzle is small.
void write_text(const commands::SolvedPart& solved, const ByteSink& sink);

}  // namespace unvex::verbs
