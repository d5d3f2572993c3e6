#include <unvex/pc/solver/save_prices.hpp>

namespace unvex::pc {

SavePrices::SavePrices(const Query& query) : last_is_drawn_{query.hidden() > 0} {
    for (unsigned bits = 1; bits < PieceSet::possible_sets; ++bits) {
        const Bag bag{PieceSet{bits}};
        if (last_is_drawn_ ? bag.size() != query.bag.size_after(query.hidden()) : bag != query.bag) continue;
        const PerPiece<Cost>& weights = query.weights_for(bag);
        const auto [lightest, heaviest] = std::ranges::minmax(weights);
        Row& row = rows_[bits];
        for (const Piece piece : all_pieces) row.cost[id(piece)] = weights[id(piece)] - lightest;
        row.cost.back() = Weights::failure - lightest;
        row.cheapest_of[0] = piece_count;
        for (unsigned saves = 1; saves < PieceSet::possible_sets; ++saves) {
            const auto first = static_cast<std::uint8_t>(std::countr_zero(saves));
            const std::uint8_t best_of_rest = row.cheapest_of[saves & (saves - 1)];
            row.cheapest_of[saves] = row.cost[first] < row.cost[best_of_rest] ? first : best_of_rest;
        }
        cheapest_failure_ = std::min(cheapest_failure_, row.cost.back());
        dearest_save_ = std::max(dearest_save_, heaviest - lightest);
    }
}

}  // namespace unvex::pc
