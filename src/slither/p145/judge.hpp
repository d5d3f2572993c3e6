#pragma once

// The judge's checker, to the letter: its scripts read these lines and statuses, which are testlib's.

#include <optional>
#include <string>
#include <string_view>

#include <unvex/core/budget.hpp>
#include <unvex/slither/p145/problem.hpp>

namespace unvex::slither::p145 {

enum class Scoring : std::uint8_t { linear, log };

struct File {
    std::string name;
    // Nothing if it could not be read.
    std::optional<std::string> contents;
};

struct Verdict {
    enum class Status : std::uint8_t { wrong_format = 2, judge_failed = 3, points = 7 };

    Status status;
    std::string line;
    // These three are for a valid board. It counts no further than six.
    unsigned solutions = 0;
    unsigned ones = 0;
    double score = 0;
};

[[nodiscard]] Verdict judge(const File& input, const File& output, const File& answer, Scoring scoring,
                            const Budget& budget);

// The same, for a valid board.
[[nodiscard]] Verdict score(const Puzzle& board, Scoring scoring, const Budget& budget);

}  // namespace unvex::slither::p145
