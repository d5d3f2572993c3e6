#pragma once

// The solver's view of a game. Pieces are numbered by slot: the piece in slot s is the active one in layer s - 1, so
// the last piece of every game is in slot 10.

#include <cstdint>

#include <unvex/pc/query.hpp>
#include <unvex/pc/table/layout.hpp>

namespace unvex::pc {

inline constexpr unsigned last_slot = Field::pieces_to_fill;

// The pieces of slots 1 to 10 as the digits of an octal number, slot 10 lowest. Other slots' digits are zero.
class Slots {
public:
    [[nodiscard]] Piece operator[](unsigned slot) const { return static_cast<Piece>(digits_ >> shift(slot) & 7U); }
    [[nodiscard]] Slots with(unsigned slot, Piece piece) const { return Slots{digits_ | id(piece) << shift(slot)}; }
    [[nodiscard]] Slots after(unsigned slot) const { return Slots{digits_ & ((1U << shift(slot)) - 1)}; }
    [[nodiscard]] Slots up_to(unsigned slot) const { return Slots{digits_ ^ after(slot).digits_}; }
    [[nodiscard]] std::uint32_t digits() const { return digits_; }

    // The byte of Endings for these pieces.
    [[nodiscard]] std::uint32_t endings_byte() const { return digits_ >> 3; }

    Slots() = default;

private:
    explicit Slots(std::uint32_t digits) : digits_{digits} {}
    static unsigned shift(unsigned slot) { return 3 * (last_slot - slot); }

    std::uint32_t digits_ = 0;
};

// The state just before a move, or just after one and before the next piece is revealed. It fits two registers.
class Position {
public:
    Position(unsigned layer, ClassId class_id, Piece hold, Slots queue, Bag bag)
        : state_{class_id | layer << layer_shift | id(hold) << hold_shift | std::uint64_t{bag.bits()} << bag_shift},
          queue_{queue} {}

    [[nodiscard]] ClassId class_id() const { return state_ & class_mask; }
    [[nodiscard]] unsigned layer() const { return state_ >> layer_shift & 15U; }
    [[nodiscard]] Piece hold() const { return static_cast<Piece>(state_ >> hold_shift & 7U); }
    [[nodiscard]] Piece active() const { return queue_[layer() + 1]; }

    // The pieces in sight, from the active one on.
    [[nodiscard]] Slots queue() const { return queue_; }

    // What the bag holds after the last piece in sight.
    [[nodiscard]] Bag bag() const { return Bag{PieceSet{static_cast<unsigned>(state_ >> bag_shift)}}; }

    // The held piece, and the queue as far as a slot.
    [[nodiscard]] PieceSet pieces_up_to(unsigned final_slot) const {
        PieceSet pieces{hold()};
        for (unsigned slot = layer() + 1; slot <= final_slot; ++slot) pieces = pieces.with(queue_[slot]);
        return pieces;
    }

    // A move that leaves `held` in hold and leads to class 0. with_class() then gives the real targets.
    [[nodiscard]] Position after_move(Piece held) const {
        return {layer() + 1, 0, held, queue_.after(layer() + 1), bag()};
    }

    [[nodiscard]] Position with_class(ClassId target) const {
        Position moved = *this;
        moved.state_ = (state_ & ~std::uint64_t{class_mask}) | target;
        return moved;
    }

    [[nodiscard]] Position after_reveal(unsigned slot, Piece piece) const {
        return {layer(), class_id(), hold(), queue_.with(slot, piece), bag().after_drawing(piece)};
    }

    // Tells apart all positions after a move in one game, whose queues have at most 27 bits. It is never zero.
    [[nodiscard]] std::uint64_t key() const {
        return state_ | std::uint64_t{queue_.digits()} << (bag_shift + piece_count);
    }

private:
    static constexpr unsigned layer_shift = class_bits;
    static constexpr unsigned hold_shift = layer_shift + 4;
    static constexpr unsigned bag_shift = hold_shift + 3;

    std::uint64_t state_;
    Slots queue_;
};

// What stays the same throughout one query.
class Game {
public:
    // `fixed` are the first hidden pieces, if they can come in that order only. The player knows that, but still sees
    // the later ones no sooner.
    Game(const Query& query, ClassId start_class, ClassId two_line_class, std::span<const Piece> fixed = {});

    [[nodiscard]] Position start() const { return start_; }
    [[nodiscard]] unsigned first_hidden_slot() const { return first_hidden_slot_; }

    // The layer in which the last piece is revealed, or the first layer if nothing is hidden.
    [[nodiscard]] unsigned open_layer() const { return open_layer_; }

    // For the layers after the first, up to the open one.
    [[nodiscard]] unsigned slot_revealed_in(unsigned layer) const { return last_slot + layer - open_layer_; }

    // How many pieces may come in a slot.
    [[nodiscard]] unsigned choices(unsigned slot) const {
        return slot < first_hidden_slot_ ? 1 : start_.bag().size_after(slot - first_hidden_slot_);
    }

    // Takes back the draw of a hidden slot.
    [[nodiscard]] Bag bag_before(unsigned slot, Piece piece, Bag after) const {
        return Bag{choices(slot) == 1 ? PieceSet{piece} : after.with(piece)};
    }

    // A position with every piece in sight, as it was before the last one was drawn.
    [[nodiscard]] Position before_last_piece(Position position) const {
        const Bag bag = first_hidden_slot_ > last_slot
                            ? position.bag()
                            : bag_before(last_slot, position.queue()[last_slot], position.bag());
        return {position.layer(), position.class_id(), position.hold(), position.queue().up_to(last_slot - 1), bag};
    }

    // The ways to fill those of the slots from `first` to `last` that are hidden at the start.
    [[nodiscard]] std::uint32_t sequences_between(unsigned first, unsigned last) const {
        std::uint32_t count = 1;
        for (unsigned slot = std::max(first, first_hidden_slot_); slot <= last; ++slot) count *= choices(slot);
        return count;
    }

    // The sequences that are still possible just after a move into the layer.
    [[nodiscard]] std::uint32_t sequences_after_move(unsigned layer) const {
        return layer > open_layer_ ? 1 : sequences_[layer];
    }

    // Whether this is the two-line clear, in a game that it ends.
    [[nodiscard]] bool ends_early(unsigned layer, ClassId class_id) const {
        return layer == two_line_layer && class_id == ending_class_;
    }

    [[nodiscard]] bool ends_early(Position position) const { return ends_early(position.layer(), position.class_id()); }

    [[nodiscard]] bool may_end_early_after(unsigned layer) const {
        return layer < two_line_layer && ending_class_ <= class_mask;
    }

private:
    Position start_;
    unsigned first_hidden_slot_;
    unsigned open_layer_;
    ClassId ending_class_;
    PerLayer<std::uint32_t> sequences_{};
};

}  // namespace unvex::pc
