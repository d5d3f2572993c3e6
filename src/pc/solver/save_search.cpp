#include <unvex/pc/solver/save_search.hpp>

namespace unvex::pc {
namespace {

// The ends from a layer that has endings. `orders` are those without hold.
Endgames endgames_of(const Endings& orders, unsigned layer, Piece held, Slots queue) {
    Endgames found;
    // With `placed` as the byte of the moves before the last, that one places the last piece or the held one.
    const auto finish = [&](unsigned placed, Piece hold) {
        const PieceSet finishers{orders[placed]};
        found.bits |= Endgames::for_each_of(finishers.bits(), PieceSet{hold}.bits()).bits;
        found.bits |= finishers.contains(hold) ? Endgames::saving_the_last().bits : 0;
    };
    const auto either_way = [&](unsigned slot, const auto& then) {
        return [&, slot](unsigned placed, Piece hold) {
            then(placed << 3 | id(queue[slot]), hold);
            then(placed << 3 | id(hold), queue[slot]);
        };
    };
    const auto from_slot_9 = either_way(last_slot - 1, finish);
    const auto from_slot_8 = either_way(last_slot - 2, from_slot_9);
    switch (last_slot - layer) {
        case 1: finish(0, held); break;
        case 2: from_slot_9(0, held); break;
        default: from_slot_8(0, held);
    }
    return found;
}

}  // namespace

void SaveSearch::add_outlook(Position position, Outlook& outlook) {
    failures_.step();
    outlook.ends_early = outlook.ends_early || game_.ends_early(position);
    const Moves moves{table_, position};
    if (position.layer() + 1 < first_endings_layer) {
        moves.each([&](Position next) { prefetch_moves(table_, next); });
        moves.each([&](Position next) { add_outlook(next, outlook); });
        return;
    }
    moves.each([&](Position next) {
        using Bytes = Vector<std::uint8_t, sizeof(Endings)>;
        Endings& orders = outlook.orders[id(next.hold())];
        store(&orders, load<Bytes>(&orders) | load<Bytes>(&last_orders_[next.class_id()]));
        outlook.holds = outlook.holds.with(next.hold());
    });
}

Endgames SaveSearch::from_outlook(Position position) {
    const Position before{position.layer(), position.class_id(), position.hold(),
                          position.queue().up_to(first_endings_layer), Bag{}};
    const Outlook* outlook = outlooks_.find(before.key());
    if (outlook == nullptr) {
        Outlook made;
        add_outlook(before, made);
        outlook = &outlooks_.set(before.key(), made);
    }
    Endgames found = Endgames::for_each_of(PieceSet::all().bits(), outlook->ends_early ? early_end : 0);
    for (const Piece hold : outlook->holds) {
        found.bits |= endgames_of(outlook->orders[id(hold)], first_endings_layer, hold, position.queue()).bits;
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
    if (layer >= first_endings_layer) {
        return endgames_of(table_.endings_without_hold(layer)[position.class_id()], layer, position.hold(),
                           position.queue());
    }
    wanted.bits &= conceivable(position).bits;
    if (layer > game_.open_layer() && !failures_.searches(layer)) {
        wanted.bits &= Endgames::for_each_of(failures_.winning_last(position, PieceSet::all().bits()), 0xff).bits;
    }
    if (wanted.bits == 0) return {};
    if (layer >= first_outlook_layer) return from_outlook(position);

    failures_.step();
    Known known = memo_[position.key()];
    wanted = still_wanted(position.bag(), {wanted.bits & ~known.impossible.bits}, known.found);
    if (wanted.bits == 0) return known.found;
    Moves{table_, position}.until([&](Position next) {
        known.found.bits |= best_of(next, wanted).bits;
        wanted = still_wanted(position.bag(), wanted, known.found);
        return wanted.bits == 0;
    });
    known.impossible.bits |= wanted.bits;
    memo_.set(position.key(), known);
    return known.found;
}

}  // namespace unvex::pc
