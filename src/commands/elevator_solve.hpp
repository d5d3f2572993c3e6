#pragma once

#include <optional>

#include <unvex/commands/context.hpp>
#include <unvex/core/files.hpp>
#include <unvex/elevator/solve.hpp>

namespace unvex::commands {

struct ElevatorRequest {
    // Sentences, or the notation for pairs.
    Input input;
    // Then it may be empty, and its name is that of an option.
    bool is_typed_pairs = false;
    unsigned floors = elevator::usual_floors;
    unsigned capacity = elevator::usual_capacity;
    // Both if none.
    std::optional<elevator::Part> part{};
    elevator::Detail detail = elevator::Detail::steps;
};

struct SolvedPart {
    elevator::Part part;
    elevator::Answer answer;
    // With the pairs of part 2, if there is a plan that names them.
    const elevator::Puzzle& puzzle;

    [[nodiscard]] SolvedPart without_plan() const { return {part, {answer.verdict, answer.steps}, puzzle}; }
};

void elevator_solve(const ElevatorRequest& request, const std::function<void(const SolvedPart&)>& sink,
                    const Context& context);

// One line, given a piece at a time, since a plan can have millions of moves.
void write_json(const SolvedPart& solved, const ByteSink& sink);

// Calls write(text, move) to append each move, and hands the text on in large pieces.
template <typename Write>
void write_moves(const elevator::Plan& plan, const ByteSink& sink, const Write& write) {
    std::string text;
    for (std::size_t move = 0; move < plan.size(); ++move) {
        write(text, move);
        if (text.size() < 60'000 && move + 1 < plan.size()) continue;
        sink(text);
        text.clear();
    }
}

}  // namespace unvex::commands
