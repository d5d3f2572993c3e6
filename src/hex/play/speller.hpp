#pragma once

// Writes the commands that take each unit to its planned lock, and spell the most on the way.

#include <optional>
#include <span>
#include <string>

#include <unvex/core/budget.hpp>
#include <unvex/hex/play/course.hpp>

namespace unvex::hex {

struct SpellSettings {
    // These take the first chance of their bonus. The others wait a while for one that costs few points.
    PhraseSet urgent = 0;
    int margin = 0;
    // While it is ahead of the pace that ends at this time, it tries every phrase as a filler, and not just the best.
    std::optional<Clock::time_point> aim{};
    std::size_t memory = ~std::size_t{0};
    std::size_t most_letters = ~std::size_t{0};
};

// When the budget ends, it returns the commands for the units so far.
[[nodiscard]] std::string spell_game(const Course& course, const Deal& deal, std::span<const Lock> locks,
                                     const SpellSettings& settings, const Budget& budget);

}  // namespace unvex::hex
