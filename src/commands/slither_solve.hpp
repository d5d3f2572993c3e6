#pragma once

// The verbs about a puzzle's solutions. They go by the clues alone, whatever marks a file has.

#include <cstdint>

#include <unvex/commands/slither_batch.hpp>

namespace unvex::commands {

struct CountAnswer {
    // In decimal.
    std::string count;
    // Whether there may be more.
    bool reached_cap = false;
};

void slither_count(const Puzzles& puzzles, std::optional<std::uint64_t> cap, const PuzzleSink<CountAnswer>& sink,
                   const Context& context);

struct SolveAnswer {
    // None, the only one, or two of several.
    std::vector<slither::Loop> loops;
};

// `none`, `unique` or `multiple`.
[[nodiscard]] std::string_view verdict_of(const SolveAnswer& answer);

void slither_solve(const Puzzles& puzzles, const PuzzleSink<SolveAnswer>& sink, const Context& context);

// These two give the sink each solution as it comes, one puzzle after another.
struct OneSolution {
    const slither::Loop& loop;
    // Counted from 1.
    std::uint64_t number;
};

void slither_list(const Puzzles& puzzles, std::optional<std::uint64_t> limit, const PuzzleSink<OneSolution>& sink,
                  const Context& context);
void slither_sample(const Puzzles& puzzles, std::uint64_t draws, std::uint64_t seed,
                    const PuzzleSink<OneSolution>& sink, const Context& context);

}  // namespace unvex::commands
