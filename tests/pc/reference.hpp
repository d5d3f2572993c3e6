#pragma once

// The definitions of docs/pc.md, written down as plainly as they can be: no classes, no bounds, no bit tricks.

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include <unvex/pc/query.hpp>
#include <unvex/pc/table/table.hpp>

namespace unvex::pc::reference {

// The fields that placing the piece can leave, ascending, by trying every step from every position.
[[nodiscard]] std::vector<Field> targets(Field field, Piece piece);

class Solver {
public:
    // The table only says which fields are in the graph. The tests hold that against Hydra's published checksum.
    Solver(const Table& table, Query query);

    [[nodiscard]] Cost cost() { return cost_of(start_); }
    [[nodiscard]] Cost cost_if_all_fail() const { return failure_cost(start_); }
    [[nodiscard]] std::vector<std::pair<Move, Cost>> first_moves();
    [[nodiscard]] std::string tree_data();

private:
    struct State {
        Field field;
        // The held piece comes first.
        std::vector<Piece> queue;
        // Empty if the last draw emptied it.
        unsigned bag;
        unsigned hidden;

        auto operator<=>(const State&) const = default;
    };

    [[nodiscard]] std::vector<std::pair<Move, State>> moves_from(const State& state);
    [[nodiscard]] static std::map<Piece, State> reveals(const State& state);
    [[nodiscard]] bool is_over(const State& state) const;
    [[nodiscard]] Cost failure_cost(const State& state) const;
    [[nodiscard]] Cost cost_of(const State& state);
    [[nodiscard]] Cost cost_after_move(const State& state);
    [[nodiscard]] std::pair<Move, State> best_move(const State& state);
    [[nodiscard]] std::string node_of(const State& state);

    const Table& table_;
    Query query_;
    State start_;
    std::map<State, Cost> costs_;
    std::map<std::pair<Field, Piece>, std::vector<Field>> edges_;
};

}  // namespace unvex::pc::reference
