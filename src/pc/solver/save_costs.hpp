#pragma once

#include <optional>

#include <unvex/pc/solver/save_search.hpp>

namespace unvex::pc {

// The least weighted cost. A failure usually outweighs all saves together, so the count of failures rules out nearly
// every move, and only the rest are searched with weights. Weights that rival a failure are slower, but as exact.
class SaveCosts {
public:
    SaveCosts(const Query& query, const Game& game, const Table& table, Failures& failures, const Budget& budget);
    SaveCosts(const SaveCosts&) = delete;
    SaveCosts& operator=(const SaveCosts&) = delete;
    ~SaveCosts() = default;

    [[nodiscard]] Cost before_move(Position position, Cost limit);
    [[nodiscard]] Cost after_move(Position position, Cost limit);
    [[nodiscard]] Cost least(Position position);
    [[nodiscard]] Cost hopeless(Position position) { return failure_cost(position.bag(), draws_before_move(position)); }

    // How many sequences fail in every strategy that has this cost after the move, if the cost alone tells.
    [[nodiscard]] std::optional<Cost> failures_within(Position position, Cost cost);

private:
    friend Descent<SaveCosts>;

    [[nodiscard]] Bounds bounds(Position position, Cost limit);
    [[nodiscard]] Cost tighten(Position position, Cost limit);
    [[nodiscard]] static bool searches(unsigned /*layer*/) { return true; }

    [[nodiscard]] unsigned draws_before_move(Position position) const {
        return game_.open_layer() - std::min<unsigned>(position.layer(), game_.open_layer());
    }

    [[nodiscard]] Cost failure_cost(Bag bag, unsigned draws);
    [[nodiscard]] Cost cheapest_saves(PieceSet in_sight, Bag bag, unsigned draws);
    [[nodiscard]] Bounds cost_in_sight(Position position, PieceSet last_pieces, Cost limit);

    const Game& game_;
    Failures& failures_;
    SavePrices prices_;
    SaveSearch search_;
    Descent<SaveCosts> descent_;
    Memo<Cost> sums_;
};

}  // namespace unvex::pc
