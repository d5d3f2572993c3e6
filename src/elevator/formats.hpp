#pragma once

// The readers throw InputError, with the line where there is one.

#include <string_view>

#include <unvex/elevator/rules.hpp>

namespace unvex::elevator {

// The puzzle's sentences, or else the notation for pairs. Names come in lower case. A title is skipped, and put in
// `title`.
[[nodiscard]] std::vector<Element> read_elements(std::string_view text, unsigned floors, std::string* title = nullptr);

// Such as `11x1 23x4`: the generator's floor, the chip's floor, and how many. Floor 0 leaves the item out. The elements
// are named e1, e2 and so on.
[[nodiscard]] std::vector<Element> read_pairs(std::string_view text, unsigned floors);

// `up to 2: amber generator, amber microchip`
void append_move(std::string& text, const Puzzle& puzzle, const Plan& plan, std::size_t index);

}  // namespace unvex::elevator
