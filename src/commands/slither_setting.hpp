#pragma once

// A setter's verbs.

#include <cstdint>

#include <unvex/commands/slither_solve.hpp>
#include <unvex/slither/formats/formats.hpp>
#include <unvex/slither/setting/ambiguity.hpp>
#include <unvex/slither/setting/hint.hpp>
#include <unvex/slither/setting/rate.hpp>
#include <unvex/slither/setting/symmetry.hpp>

namespace unvex::commands {

struct GenerateRequest {
    std::string size;
    slither::Difficulty difficulty = slither::Difficulty::normal;
    slither::Symmetry symmetry = slither::Symmetry::none;
    std::uint64_t count = 1;
    // Each puzzle depends on the seed and its own number alone.
    std::uint64_t seed = 0;
};

struct GenerateAnswer {
    slither::Loop solution;
    slither::Difficulty difficulty;
    std::uint64_t seed;
};

void slither_generate(const GenerateRequest& request, const PuzzleSink<GenerateAnswer>& sink, const Context& context);

struct RateAnswer {
    SolveAnswer solved;
    slither::Rating rating;
};

void slither_rate(const Puzzles& puzzles, const PuzzleSink<RateAnswer>& sink, const Context& context);

struct MinimizeSettings {
    // Keeps the puzzle solvable by deductions of this level.
    std::optional<slither::Difficulty> difficulty;
    slither::Symmetry symmetry = slither::Symmetry::none;
    std::uint64_t seed = 0;
};

struct MinimizeAnswer {
    slither::Puzzle puzzle;
    // False if the budget ran out first.
    bool minimal = false;
};

void slither_minimize(const Puzzles& puzzles, const MinimizeSettings& settings, const PuzzleSink<MinimizeAnswer>& sink,
                      const Context& context);

struct AmbiguityAnswer {
    SolveAnswer solved;
    // These two only if there are several solutions.
    slither::Marks shared;
    slither::Settlement settlement;
};

void slither_ambiguity(const Puzzles& puzzles, const PuzzleSink<AmbiguityAnswer>& sink, const Context& context);

struct VerifyAnswer {
    enum class Verdict : std::uint8_t { solved, unfinished, wrong };

    Verdict verdict = Verdict::wrong;
    std::vector<std::string> faults;
};

[[nodiscard]] std::string_view verdict_of(const VerifyAnswer& answer);

void slither_verify(const Puzzles& puzzles, const PuzzleSink<VerifyAnswer>& sink, const Context& context);

struct HintAnswer {
    // Of the marks that were given. Wrong ones get no hints.
    VerifyAnswer check;
    std::vector<slither::Hint> hints;
    // With those of the hints.
    slither::Marks marks;
};

void slither_hint(const Puzzles& puzzles, std::uint64_t steps, const PuzzleSink<HintAnswer>& sink,
                  const Context& context);

struct ConvertAnswer {
    std::string text;
};

void slither_convert(const Puzzles& puzzles, slither::Format format, const PuzzleSink<ConvertAnswer>& sink,
                     const Context& context);

}  // namespace unvex::commands
