#pragma once

#include <unvex/core/errors.hpp>
#include <unvex/pc/solver/descent.hpp>
#include <unvex/pc/solver/real_moves.hpp>

namespace unvex::pc {

// Spells out the best play on real fields. `Costs` is Failures or SaveCosts.
template <typename Costs>
class Strategy {
public:
    using Played = RealMoves::Played;

    Strategy(Costs& costs, const Game& game, const RealMoves& moves, const Budget& budget)
        : costs_{costs}, game_{game}, moves_{moves}, budget_{budget} {}

    // Of the first moves that reach the least cost, the one that the table ranks highest. The search has tried the
    // moves in that order, so unlike Hydra's choice this one needs no further move refuted.
    [[nodiscard]] Played most_promising_move(const Table& table, Field field, Cost cost) {
        std::uint64_t chosen = 0;
        Moves{table, game_.start()}.until([&](Position next) {
            chosen = next.key();
            return reaches(next, cost);
        });
        return found(moves_.first(field, game_.start(),
                                  [&](Position next) { return next.key() == chosen && reaches(next, cost); }));
    }

    // The tree from a position whose least cost is `cost`, with Hydra's choice among equal moves.
    [[nodiscard]] Tree tree_before_move(Field field, Position position, Cost cost) {
        tree_ = {.start = field, .nodes = {}, .moves = {}};
        add_node(field, position, cost, std::nullopt);
        return std::move(tree_);
    }

    // The same from the start, for a given first move and its cost.
    [[nodiscard]] Tree tree_opening_with(Field field, const Played& first, Cost cost) {
        tree_ = {.start = field, .nodes = {}, .moves = {}};
        add_node(field, game_.start(), cost, first);
        return std::move(tree_);
    }

private:
    [[nodiscard]] bool reaches(Position next, Cost cost) { return costs_.after_move(next, cost + 1) == cost; }

    [[nodiscard]] static Played found(const std::optional<Played>& move) {
        if (!move) throw InternalError{"no move reaches the value that the search found"};
        return *move;
    }

    std::uint32_t add_node(Field field, Position position, Cost cost, std::optional<Played> given) {
        const auto node = static_cast<std::uint32_t>(tree_.nodes.size());
        if (node % 1024 == 0) budget_.check();
        tree_.nodes.push_back({.cost = cost, .first_move = static_cast<std::uint32_t>(tree_.moves.size())});
        if (cost == costs_.hopeless(position)) return node;

        const bool branches = position.layer() < game_.open_layer();
        do {
            const auto is_best = [&](Position next) { return reaches(next, cost); };
            const Played played = given ? *given : found(moves_.first(field, position, is_best));
            given.reset();
            tree_.moves.push_back(played.move);
            ++tree_.nodes[node].move_count;
            field = played.move.field;
            position = played.next;
            if (position.layer() == Field::pieces_to_fill || game_.ends_early(position)) return node;
        } while (!branches);

        for (const Piece piece : position.bag()) {
            const Position revealed = position.after_reveal(game_.slot_revealed_in(position.layer()), piece);
            // The branches add up to the node's cost, so none is above what the earlier ones left of it.
            const Cost branch_cost = cost == 0 ? 0 : costs_.before_move(revealed, cost + 1);
            cost -= branch_cost;
            const std::uint32_t child = add_node(field, revealed, branch_cost, std::nullopt);
            tree_.nodes[node].next[id(piece)] = child;
        }
        return node;
    }

    Costs& costs_;
    const Game& game_;
    const RealMoves& moves_;
    const Budget& budget_;
    Tree tree_;
};

}  // namespace unvex::pc
