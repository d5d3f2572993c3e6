#pragma once

#include <unvex/elevator/rules.hpp>
#include <unvex/picture/sheet.hpp>

namespace unvex::elevator {

// A film of the plan, or on a still sheet a figure for each step. Throws TooLarge if there are too many elements.
void draw_plan(const Puzzle& puzzle, const Plan& plan, const std::string& caption, picture::Sheet& sheet);

}  // namespace unvex::elevator
