#pragma once

#include <unvex/pc/solver/failures.hpp>
#include <unvex/pc/solver/save_prices.hpp>

namespace unvex::pc {

// For each last piece a set of Ends, one byte each.
struct Endgames {
    std::uint64_t bits = 0;

    // The same ends for each of some last pieces.
    [[nodiscard]] static Endgames for_each_of(unsigned last_pieces, Ends ends) {
        // The product has a copy of the pieces every seven bits, which puts piece n at the foot of byte n.
        return {(last_pieces * 0x40810204081ULL & 0x01010101010101ULL) * ends};
    }

    // For each last piece, saving that piece.
    [[nodiscard]] static Endgames saving_the_last() { return {0x40201008040201}; }

    [[nodiscard]] Ends of(Piece last) const { return bits >> 8 * id(last) & 0xffU; }
    void add(Piece last, Ends ends) { bits |= std::uint64_t{ends} << 8 * id(last); }
};

// Finds the cheapest way to end, for all last pieces in one search. Positions have every other piece in sight, and the
// bag as it is before the last one.
class SaveSearch {
public:
    SaveSearch(const SavePrices& prices, const Table& table, Failures& failures)
        : prices_{prices},
          table_{table},
          failures_{failures},
          game_{failures.game()},
          memo_{failures.budget()},
          outlooks_{failures.budget(), megabyte} {}

    // Sound: the save is a piece in sight or the last one, and the two-line clear needs fewer than five pieces placed.
    [[nodiscard]] Endgames conceivable(Position position) const {
        const Ends in_sight =
            position.pieces_up_to(last_slot - 1).bits() | (game_.may_end_early_after(position.layer()) ? early_end : 0);
        return {Endgames::for_each_of(PieceSet::all().bits(), in_sight).bits | Endgames::saving_the_last().bits};
    }

    // Ends that can be reached. For each last piece they include the cheapest such of the wanted ones, or a cheaper.
    [[nodiscard]] Endgames best_of(Position position, Endgames wanted);

private:
    struct Known {
        Endgames found;
        Endgames impossible;
    };

    // All that can follow from a position once the pieces up to the first layer of endings are placed. Later pieces
    // play no part in it, so the sequences that differ only in those share one search.
    struct Outlook {
        // For each piece that can be in hold by then, the union of the endings without hold.
        PerPiece<Endings> orders{};
        PieceSet holds;
        bool ends_early = false;
    };

    // Earlier positions have too much below them to search it all.
    static constexpr unsigned first_outlook_layer = 4;

    void add_outlook(Position position, Outlook& outlook);
    [[nodiscard]] Endgames from_outlook(Position position);
    [[nodiscard]] Endgames still_wanted(Bag bag, Endgames wanted, Endgames found) const;

    const SavePrices& prices_;
    const Table& table_;
    Failures& failures_;
    const Game& game_;
    const Endings* last_orders_ = table_.endings_without_hold(first_endings_layer);
    Memo<Known> memo_;
    Memo<Outlook> outlooks_;
};

}  // namespace unvex::pc
