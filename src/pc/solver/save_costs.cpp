#include <unvex/pc/solver/save_costs.hpp>

#include <algorithm>

namespace unvex::pc {
namespace {

// A set of pieces in sight is never empty, so the empty one can key the cost of failing.
std::uint64_t sum_key(PieceSet in_sight, Bag bag, unsigned draws) {
    return (draws << piece_count | bag.bits()) << piece_count | in_sight.bits();
}

}  // namespace

SaveCosts::SaveCosts(const Query& query, const Game& game, const Table& table, Failures& failures, const Budget& budget)
    : game_{game},
      failures_{failures},
      prices_{query},
      search_{prices_, table, failures},
      descent_{*this, game, table, budget},
      sums_{budget} {}

Cost SaveCosts::before_move(Position position, Cost limit) {
    return descent_.before_move(position, limit);
}

Cost SaveCosts::after_move(Position position, Cost limit) {
    return descent_.after_move(position, limit);
}

std::optional<Cost> SaveCosts::failures_within(Position position, Cost cost) {
    if (prices_.cheapest_failure() == 0) return std::nullopt;
    const Cost most = cost / prices_.cheapest_failure();
    return failures_.after_move(position, most) >= most ? std::optional{most} : std::nullopt;
}

Cost SaveCosts::failure_cost(Bag bag, unsigned draws) {
    return cheapest_saves(PieceSet{}, bag, draws);
}

// The cost if every sequence saved the cheapest piece that it brings. With nothing in sight, the cost if all fail.
Cost SaveCosts::cheapest_saves(PieceSet in_sight, Bag bag, unsigned draws) {
    if (draws == 0) {
        return prices_.cheapest(bag, in_sight.bits());
    }
    const std::uint64_t key = sum_key(in_sight, bag, draws);
    if (const Cost* known = sums_.find(key)) return *known;
    Cost sum = 0;
    for (const Piece piece : bag) {
        sum += cheapest_saves(in_sight.empty() ? in_sight : in_sight.with(piece), bag.after_drawing(piece), draws - 1);
    }
    sums_.set(key, sum);
    return sum;
}

// Sound: the save is a piece that is in sight or still to come, and no save costs more than a failure. The two-line
// clear costs nothing, so there is no bound while it can still be reached.
Cost SaveCosts::least(Position position) {
    if (game_.may_end_early_after(position.layer())) return 0;
    const unsigned draws = draws_before_move(position);
    return cheapest_saves(position.pieces_up_to(last_slot - draws), position.bag(), draws);
}

// Sound: the strategy with the fewest failures costs no more than this, so the best one is below the new limit.
Cost SaveCosts::tighten(Position position, Cost limit) {
    if (limit <= Weights::failure) return limit;
    const Cost failed = failures_.before_move(position, no_limit);
    return std::min(limit,
                    failed * Weights::failure + (failures_.hopeless(position) - failed) * prices_.dearest_save() + 1);
}

// Sound: every strategy fails at least as often as the one that fails least, and pays for each failure.
Bounds SaveCosts::bounds(Position position, Cost limit) {
    const unsigned layer = position.layer();
    if (layer == Field::pieces_to_fill) {
        return {.lower = prices_.cheapest(position.bag(), PieceSet{position.hold()}.bits()), .exact = true};
    }
    if (layer > game_.open_layer()) {
        return cost_in_sight(game_.before_last_piece(position), PieceSet{position.queue()[last_slot]}, limit);
    }
    failures_.step();
    if (layer == game_.open_layer() && failures_.searches(layer)) return cost_in_sight(position, position.bag(), limit);

    const Cost sequences = game_.sequences_after_move(layer);
    const Cost each = prices_.cheapest_failure();
    const Cost failed =
        failures_.after_move(position, each == 0 ? sequences : std::min(sequences, parts_of(limit, each)));
    if (failed >= sequences) {
        return {.lower = failure_cost(position.bag(), draws_before_move(position) + 1), .exact = true};
    }
    if (layer == game_.open_layer() && failed * each < limit) return cost_in_sight(position, position.bag(), limit);
    return {.lower = failed * each, .exact = false};
}

// The cost over some last pieces, from a position with all others in sight.
Bounds SaveCosts::cost_in_sight(Position position, PieceSet last_pieces, Cost limit) {
    const Endgames conceivable = search_.conceivable(position);
    Cost least = 0;
    for (const Piece last : last_pieces) {
        least += prices_.cheapest(prices_.final_bag(position.bag(), last), conceivable.of(last));
    }
    if (least >= limit) return {.lower = least, .exact = false};

    // Sound: an end that would bring the sum to the limit, even with the best for the other pieces, need not be looked
    // for. If no cheaper one exists, the cheapest of those left out is a lower bound that reaches the limit.
    Endgames wanted;
    for (const Piece last : last_pieces) {
        const Bag bag = prices_.final_bag(position.bag(), last);
        wanted.add(last, conceivable.of(last) &
                             prices_.cheaper_than(bag, limit - least + prices_.cheapest(bag, conceivable.of(last))));
    }
    const Endgames found = search_.best_of(position, wanted);
    Cost cost = 0;
    for (const Piece last : last_pieces) {
        cost += prices_.cheapest(prices_.final_bag(position.bag(), last),
                                 found.of(last) | (conceivable.of(last) & ~wanted.of(last)));
    }
    return {.lower = cost, .exact = cost < limit};
}

}  // namespace unvex::pc
