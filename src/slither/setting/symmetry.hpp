#pragma once

#include <cstdint>
#include <vector>

#include <unvex/slither/rules.hpp>

namespace unvex::slither {

// Of the places of the clues.
enum class Symmetry : std::uint8_t { none, half_turn, quarter_turn, mirror, two_mirrors, diagonal };

// Cells that keep or lose their clues together.
using Orbit = std::vector<unsigned>;

// Every cell, in one orbit each. Throws InputError if the symmetry needs a square board and this is not one.
[[nodiscard]] std::vector<Orbit> orbits_of(Size size, Symmetry symmetry);

}  // namespace unvex::slither
