#include <unvex/pc/solver/failures.hpp>

namespace unvex::pc {

Cost Failures::before_move(Position position, Cost limit) {
    return descent_.before_move(position, limit);
}

Cost Failures::after_move(Position position, Cost limit) {
    return descent_.after_move(position, limit);
}

// Looking for a sure win alone is much quicker than keeping count of what else was found on the way.
// Sound: the limit drops only once the cost is known to be 0, which is still below it.
Cost Failures::tighten(Position position, Cost limit) {
    const bool worth_a_try =
        limit > 1 && position.layer() == game_.start().layer() && !sweep_.knows(position.layer() + 1);
    return worth_a_try && before_move(position, 1) == 0 ? 1 : limit;
}

Bounds Failures::bounds(Position position, Cost /*limit*/) {
    if (position.layer() == Field::pieces_to_fill) return {.lower = 0, .exact = true};
    if (position.layer() > game_.open_layer()) {
        const PieceSet last{position.queue()[last_slot]};
        return {.lower = winning_last(game_.before_last_piece(position), last.bits()) == 0 ? 1U : 0U, .exact = true};
    }
    const Cost sequences = game_.sequences_after_move(position.layer());
    if (sweep_.knows(position.layer())) return {.lower = sequences - sweep_.wins_of(game_, position), .exact = true};
    if (position.layer() == game_.open_layer()) {
        return {.lower = sequences - PieceSet{winning_last(position, position.bag().bits())}.size(), .exact = true};
    }
    step();
    return {};
}

unsigned Failures::winning_last(Position position, unsigned wanted) {
    const unsigned layer = position.layer();
    const auto ending = [&](Position at) -> unsigned {
        return table_.endings(at.layer(), at.hold())[at.class_id()][at.queue().endings_byte()];
    };
    if (layer >= first_endings_layer) return ending(position) & wanted;
    if (game_.ends_early(position)) return wanted;
    if (sweep_.knows(layer)) return sweep_.wins_of(game_, position) & wanted;
    step();

    // Nearer to the endings, searching again is cheaper than remembering.
    const bool remembers = layer <= 4;
    const Finishes known = remembers ? finishes_[position.key()] : Finishes{};
    unsigned open = wanted & ~unsigned{known.tried};
    unsigned won = known.won;
    if (open == 0) return won & wanted;
    const Moves moves{table_, position};
    if (layer + 1 == first_endings_layer) {
        moves.each([&](Position next) { won |= ending(next); });
        return won & wanted;
    }
    moves.each([&](Position next) { prefetch_moves(table_, next); });
    moves.until([&](Position next) {
        won |= winning_last(next, open);
        open &= ~won;
        return open == 0;
    });
    if (remembers) {
        finishes_.set(position.key(),
                      {static_cast<std::uint8_t>(known.tried | wanted), static_cast<std::uint8_t>(won)});
    }
    return won & wanted;
}

}  // namespace unvex::pc
