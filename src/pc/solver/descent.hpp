#pragma once

// Depth-first branch and bound over positions, with a memo.
//
// Every search takes a limit. A result below the limit is exact, and any other is a lower bound.

#include <algorithm>
#include <cstdint>
#include <limits>

#include <unvex/pc/solver/memo.hpp>
#include <unvex/pc/solver/position.hpp>
#include <unvex/pc/table/table.hpp>

namespace unvex::pc {

inline constexpr Cost no_limit = std::numeric_limits<Cost>::max() / 2;

// The moves from a position, as the positions after them.
class Moves {
public:
    Moves(const Table& table, Position from)
        : after_active_{from.after_move(from.hold())},
          after_hold_{from.after_move(from.active())},
          of_active_{table.moves(from.layer(), from.active()).from(from.class_id())},
          of_hold_{from.active() == from.hold() ? Targets{}
                                                : table.moves(from.layer(), from.hold()).from(from.class_id())} {}

    // Calls visit(position) for each, the most promising first, until it returns true.
    template <typename Visit>
    void until(const Visit& visit) const {
        for (std::size_t rank = 0; rank < std::max(of_active_.count, of_hold_.count); ++rank) {
            if (rank < of_active_.count && visit(after_active_.with_class(of_active_[rank]))) return;
            if (rank < of_hold_.count && visit(after_hold_.with_class(of_hold_[rank]))) return;
        }
    }

    // Calls visit(position) for each, in any order.
    template <typename Visit>
    void each(const Visit& visit) const {
        for (std::size_t rank = 0; rank < of_active_.count; ++rank) visit(after_active_.with_class(of_active_[rank]));
        for (std::size_t rank = 0; rank < of_hold_.count; ++rank) visit(after_hold_.with_class(of_hold_[rank]));
    }

private:
    Position after_active_;
    Position after_hold_;
    Targets of_active_;
    Targets of_hold_;
};

// Starts to load the moves from a position, so that the cache misses of siblings overlap.
inline void prefetch_moves(const Table& table, Position position) {
    table.moves(position.layer(), position.active()).prefetch(position.class_id());
    table.moves(position.layer(), position.hold()).prefetch(position.class_id());
}

// The search itself. `Costs` says what is being minimised:
//
//   Bounds bounds(position after a move, limit)   what is known without searching here; exact once all is in sight
//   Cost least(position before a move)            a lower bound
//   Cost hopeless(position before a move)         the cost if every sequence fails, which nothing exceeds
//   Cost tighten(position before a move, limit)   the limit, or a lower one that the cost is still below
//   bool searches(layer)                          false if `bounds` settles every position of the layer
struct Bounds {
    Cost lower = 0;
    bool exact = false;
};

template <typename Costs>
class Descent {
public:
    Descent(Costs& costs, const Game& game, const Table& table, const Budget& budget)
        : costs_{costs}, game_{game}, table_{table}, memo_{budget} {}

    // Sound: no move costs less than `least`, so one that reaches it ends the search. A move matters only if it beats
    // the best so far, so that is its limit.
    Cost before_move(Position position, Cost limit) {
        const Cost least = costs_.least(position);
        Cost best = costs_.hopeless(position);
        if (least >= std::min(best, limit)) return least;
        limit = costs_.tighten(position, limit);
        const Moves moves{table_, position};
        if (position.layer() + 1 < game_.open_layer() && costs_.searches(position.layer() + 1)) {
            moves.each([&](Position next) {
                memo_.prefetch(next.key());
                prefetch_moves(table_, next);
            });
        }
        moves.until([&](Position next) {
            best = std::min(best, after_move(next, std::min(best, limit)));
            return best <= least;
        });
        return best;
    }

    Cost after_move(Position position, Cost limit) {
        if (game_.ends_early(position)) return 0;
        const Bounds known = costs_.bounds(position, limit);
        if (known.exact || known.lower >= limit) return known.lower;
        const std::uint64_t stored = memo_[position.key()];
        if ((stored & 1U) != 0 || stored >> 1 >= limit) return stored >> 1;

        // Sound: what each piece's branch costs at least is set aside, so the sum is a lower bound at every moment,
        // and exact once every branch has come in below its own limit.
        const unsigned slot = game_.slot_revealed_in(position.layer());
        Cost sum = 0;
        for (const Piece piece : position.bag()) sum += costs_.least(position.after_reveal(slot, piece));
        PerPiece<Piece>& order = reveal_order_[position.layer()];
        for (auto* piece = order.begin(); piece != order.end() && sum < limit; ++piece) {
            if (!position.bag().contains(*piece)) continue;
            const Position next = position.after_reveal(slot, *piece);
            sum -= costs_.least(next);
            sum += before_move(next, limit - sum);
            // The piece that refuted one move often refutes the next.
            if (sum >= limit) std::rotate(order.begin(), piece, piece + 1);
        }
        memo_.set(position.key(), sum << 1 | (sum < limit ? 1U : 0U));
        return sum;
    }

private:
    static constexpr PerLayer<PerPiece<Piece>> piece_order_in_every_layer() {
        PerLayer<PerPiece<Piece>> orders{};
        orders.fill(all_pieces);
        return orders;
    }

    Costs& costs_;
    const Game& game_;
    const Table& table_;
    // Twice the bound, plus one if it is exact.
    Memo<std::uint64_t> memo_;
    PerLayer<PerPiece<Piece>> reveal_order_ = piece_order_in_every_layer();
};

}  // namespace unvex::pc
