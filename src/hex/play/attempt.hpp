#pragma once

// One try at one game: plan it, spell it, and have it judged.

#include <string>

#include <unvex/core/random.hpp>
#include <unvex/hex/check.hpp>
#include <unvex/hex/play/pace.hpp>
#include <unvex/hex/play/planner.hpp>

namespace unvex::hex {

struct PlayedGame {
    std::uint32_t seed = 0;
    std::string commands{};
    Verdict verdict{};
};

// What earlier attempts have shown about a game.
struct Lessons {
    // The phrases that do not come by themselves, so that the plan must make room for them.
    PhraseSet hard = 0;
    // The most units that an attempt has locked, and whether a stronger one then ended about as early.
    std::size_t units = 0;
    bool is_doomed = false;
    // With the fewest fillers.
    double spelling_seconds_per_unit = 0;
};

struct Style {
    // For which units the plan knows what each path spells.
    enum class Spells : std::uint8_t { none, opening, all };

    Spells spells = Spells::none;
    // Many narrow beams, or else one wide one.
    bool evolves = false;

    bool operator==(const Style&) const = default;
};

inline constexpr std::array all_styles{Style{}, Style{Style::Spells::opening, true}, Style{Style::Spells::opening},
                                       Style{Style::Spells::all}, Style{Style::Spells::all, true}};

struct Attempt {
    std::uint32_t seed = 0;
    Lessons lessons{};
    Style style;
    // For a style that evolves: the plan to start from, if any.
    std::vector<Lock> locks{};
    Weights weights;
    std::size_t widest;
    // How long it should take. Without this it runs at the widest, and repeats exactly.
    std::optional<double> seconds{};
    std::size_t memory;
    std::size_t most_letters = 0;
};

struct Outcome {
    PlayedGame game;
    std::vector<Lock> locks;
    double spelling_seconds = 0;
};

// When the budget ends, the game stops short. Throws CheckFailure if the judge finds a fault.
[[nodiscard]] Outcome run_attempt(const Course& course, const Judge& judge, const Attempt& attempt, Random& random,
                                  const Budget& budget);

void learn(const Course& course, const Outcome& outcome, Lessons& lessons);

}  // namespace unvex::hex
