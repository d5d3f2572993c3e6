#pragma once

#include <functional>
#include <optional>

#include <unvex/commands/context.hpp>
#include <unvex/stones/formats/batch.hpp>
#include <unvex/stones/formats/boards.hpp>

namespace unvex::commands {

struct ScoreRequest {
    InputStream batch;
    // Turns a board into the text for the sink. It is called on all threads.
    std::function<std::string(const stones::Board&)> text_of;
    // Also gathers the scores here, if it is given.
    stones::SortedResults* sorted = nullptr;
};

struct ScoreSink {
    // The texts of some placements, in order.
    std::function<void(std::string_view)> text;
    std::function<void(std::string_view message)> bad_line;
    // If it is given, it is told of each board too, in order.
    std::function<void(const stones::Board&)> board{};
};

void stones_score(const ScoreRequest& request, const ScoreSink& sink, const Context& context);

struct CheckedBoard {
    std::size_t line;
    // One of these two.
    std::optional<stones::Board> board;
    std::optional<stones::Fault> fault;
};

[[nodiscard]] std::vector<CheckedBoard> stones_verify(const Input& input, const Budget& budget);

// Throws InputError unless every board is right and within the limits.
[[nodiscard]] std::vector<stones::Board> right_boards_in(const Input& input, const Budget& budget = {});

}  // namespace unvex::commands
