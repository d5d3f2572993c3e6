#include <unvex/pc/solver/save_search.hpp>

namespace unvex::pc {

Endgames SaveSearch::from_endings(Position position) const {
    const Endings& orders = table_.endings_without_hold(position.layer())[position.class_id()];
    Endgames found;
    // With `placed` as the byte of the moves before the last, that one places the last piece or the held one.
    const auto finish = [&](unsigned placed, Piece hold) {
        const PieceSet finishers{orders[placed]};
        found.bits |= Endgames::for_each_of(finishers.bits(), PieceSet{hold}.bits()).bits;
        found.bits |= finishers.contains(hold) ? Endgames::saving_the_last().bits : 0;
    };
    const auto either_way = [&](unsigned slot, const auto& then) {
        return [&, slot](unsigned placed, Piece hold) {
            const Piece active = position.queue()[slot];
            then(placed << 3 | id(active), hold);
            then(placed << 3 | id(hold), active);
        };
    };
    const auto from_slot_9 = either_way(last_slot - 1, finish);
    const auto from_slot_8 = either_way(last_slot - 2, from_slot_9);
    switch (last_slot - position.layer()) {
        case 1: finish(0, position.hold()); break;
        case 2: from_slot_9(0, position.hold()); break;
        default: from_slot_8(0, position.hold());
    }
    return found;
}

// Once an end is found, only cheaper ones are of interest.
Endgames SaveSearch::still_wanted(Bag bag, Endgames wanted, Endgames found) const {
    for (std::uint64_t hits = wanted.bits & found.bits; hits != 0; hits &= wanted.bits) {
        const Piece last = all_pieces[static_cast<unsigned>(std::countr_zero(hits)) / 8];
        const Bag final_bag = prices_.final_bag(bag, last);
        Endgames no_better;
        no_better.add(last, ~prices_.cheaper_than(final_bag, prices_.cheapest(final_bag, found.of(last))) & 0xffU);
        wanted.bits &= ~no_better.bits;
    }
    return wanted;
}

Endgames SaveSearch::best_of(Position position, Endgames wanted) {
    const unsigned layer = position.layer();
    if (layer >= first_endings_layer) return from_endings(position);
    if (game_.ends_early(position)) return Endgames::for_each_of(PieceSet::all().bits(), early_end);
    wanted.bits &= conceivable(position).bits;
    if (layer > game_.open_layer() && !failures_.searches(layer)) {
        wanted.bits &= Endgames::for_each_of(failures_.winning_last(position, PieceSet::all().bits()), 0xff).bits;
    }
    if (wanted.bits == 0) return {};
    failures_.step();

    const bool remembers = layer <= last_memo_layer;
    Known known = remembers ? memo_[position.key()] : Known{};
    wanted = still_wanted(position.bag(), {wanted.bits & ~known.impossible.bits}, known.found);
    if (wanted.bits == 0) return known.found;
    const Moves moves{table_, position};
    if (layer + 1 == first_endings_layer) {
        moves.each([&](Position next) { known.found.bits |= from_endings(next).bits; });
        return known.found;
    }
    moves.until([&](Position next) {
        known.found.bits |= best_of(next, wanted).bits;
        wanted = still_wanted(position.bag(), wanted, known.found);
        return wanted.bits == 0;
    });
    known.impossible.bits |= wanted.bits;
    if (remembers) memo_.set(position.key(), known);
    return known.found;
}

}  // namespace unvex::pc
