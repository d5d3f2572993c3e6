#pragma once

#include <algorithm>
#include <array>

#include <unvex/pc/query.hpp>

namespace unvex::pc {

// A set of ways for a game to be won: bit id(piece) for saving that piece, and `early_end` for the two-line clear.
using Ends = unsigned;
inline constexpr Ends early_end = 1U << piece_count;

// A query's weights as costs, for each bag that the game can end with.
class SavePrices {
public:
    explicit SavePrices(const Query& query);

    // The bag that picks the weights, from the one before the last piece.
    [[nodiscard]] Bag final_bag(Bag before, Piece last) const {
        return last_is_drawn_ ? before.after_drawing(last) : before;
    }

    // The least cost of the ends, or that of a failure if there are none.
    [[nodiscard]] Cost cheapest(Bag bag, Ends ends) const {
        const Row& row = rows_[bag.bits()];
        return ends >= early_end ? 0 : row.cost[row.cheapest_of[ends]];
    }

    [[nodiscard]] Ends cheaper_than(Bag bag, Cost cost) const {
        Ends ends = cost > 0 ? early_end : 0;
        for (unsigned save = 0; save < piece_count; ++save) {
            ends |= (rows_[bag.bits()].cost[save] < cost ? 1U : 0U) << save;
        }
        return ends;
    }

    [[nodiscard]] Cost cheapest_failure() const { return cheapest_failure_; }
    [[nodiscard]] Cost dearest_save() const { return dearest_save_; }

private:
    struct Row {
        // Of saving each piece, and then of failing.
        std::array<Cost, piece_count + 1> cost;
        // For each set of saves, an index into `cost`.
        std::array<std::uint8_t, PieceSet::possible_sets> cheapest_of;
    };

    bool last_is_drawn_;
    std::array<Row, PieceSet::possible_sets> rows_{};
    Cost cheapest_failure_ = Weights::failure;
    Cost dearest_save_ = 0;
};

}  // namespace unvex::pc
