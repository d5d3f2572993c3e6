#include <unvex/pc/solver/position.hpp>

namespace unvex::pc {
namespace {

Position start_of(const Query& query, ClassId start_class, std::span<const Piece> fixed) {
    const unsigned layer = query.field.placed();
    Slots queue;
    unsigned slot = layer + 1;
    for (; slot <= last_slot - query.hidden(); ++slot) queue = queue.with(slot, query.queue[slot - layer]);
    Position start{layer, start_class, query.queue.front(), queue, query.bag};
    for (const Piece piece : fixed) start = start.after_reveal(slot++, piece);
    return start;
}

}  // namespace

Game::Game(const Query& query, ClassId start_class, ClassId two_line_class, std::span<const Piece> fixed)
    : start_{start_of(query, start_class, fixed)},
      first_hidden_slot_{last_slot + 1 - query.hidden() + static_cast<unsigned>(fixed.size())},
      open_layer_{start_.layer() + query.hidden()},
      ending_class_{query.two_line ? two_line_class : ~ClassId{0}} {
    for (unsigned layer = start_.layer() + 1; layer <= open_layer_; ++layer) {
        sequences_[layer] = sequences_between(slot_revealed_in(layer), last_slot);
    }
}

}  // namespace unvex::pc
