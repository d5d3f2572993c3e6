#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <unvex/commands/context.hpp>
#include <unvex/pc/solver/solver.hpp>

namespace unvex::commands {

// What holds for every query of a request.
struct ChanceSettings {
    // A hash, a fumen or a drawing.
    Input field{"the field", "0"};
    std::optional<pc::KickName> kicks;
    bool two_line = false;
    std::optional<Input> weights;
    bool every_first_move = false;
};

struct ChanceRequest {
    std::string queue;
    std::string bag;
    ChanceSettings settings;
};

struct ChanceAnswer {
    // Its weights are null: they belong to the request.
    pc::Query query;
    bool weighted = false;
    pc::Solution solution;
    // In a batch, the query's line.
    std::size_t line = 0;

    // The sequences that the best play wins. Without a move the game is lost, unless it starts at its end.
    [[nodiscard]] std::uint32_t wins() const {
        if (solution.best_move) return solution.best_move->wins;
        return query.two_line && query.field == pc::Field::two_line_clear() ? query.sequences() : 0;
    }
};

[[nodiscard]] ChanceAnswer pc_chance(const ChanceRequest& request, const Context& context);

// The same, with the decision tree. Its first move is the answer's.
[[nodiscard]] ChanceAnswer pc_tree(const ChanceRequest& request, const Context& context);

struct BatchSink {
    std::function<void(const ChanceAnswer&)> answer;
    // Takes the message for a line that cannot be read. The batch goes on.
    std::function<void(std::string_view)> bad_line;
};

// Answers on all threads, and reports in the order of the lines, from one thread at a time.
void pc_chance_batch(const Input& batch, const ChanceSettings& settings, const BatchSink& sink, const Context& context);

}  // namespace unvex::commands
