#pragma once

// Each throws TooLarge past the limits of docs/pictures.md.

#include <unvex/core/budget.hpp>
#include <unvex/hex/check.hpp>
#include <unvex/picture/figure.hpp>

namespace unvex::hex {

[[nodiscard]] picture::Drawing picture_of(const Problem& problem);
[[nodiscard]] picture::Drawing picture_of(const Unit& unit);

struct GamePicture {
    // The board at the end. In a page it is a replay, with the commands, their phrases and the curve.
    picture::Figure board;
    picture::Drawing score_curve;
};

// Up to the game's fault, if it has one.
[[nodiscard]] GamePicture picture_of(const Problem& problem, const Solution& solution, const Verdict& verdict,
                                     const Phrases& phrases, const Budget& budget);

}  // namespace unvex::hex
