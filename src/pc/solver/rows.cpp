#include <unvex/pc/solver/rows.hpp>

#include <limits>

namespace unvex::pc {
namespace {

std::size_t lane_bytes(LaneKind kind) {
    return kind == LaneKind::large_count ? sizeof(std::uint32_t) : 1;
}

std::size_t whole_registers(std::size_t bytes) {
    return parts_of(bytes, widest_register) * widest_register;
}

// Calls visit(pieces, possible last pieces) for each way to fill the slots from `slot` to the last but one, in order.
template <typename Visit>
void for_each_queue(const Game& game, unsigned slot, Slots pieces, Bag bag, const Visit& visit) {
    const bool hidden = slot >= game.first_hidden_slot();
    const PieceSet choices = hidden ? PieceSet{bag} : PieceSet{game.start().queue()[slot]};
    if (slot == last_slot) return visit(pieces, choices);
    for (const Piece piece : choices) {
        for_each_queue(game, slot + 1, pieces.with(slot, piece), hidden ? bag.after_drawing(piece) : bag, visit);
    }
}

std::vector<Reduction::Step> steps_for(const std::vector<std::size_t>& sources, std::size_t width) {
    std::vector<Reduction::Step> steps;
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
        if (steps.empty() || sources[lane] >= steps.back().source + width) {
            steps.push_back({.order = {}, .source = sources[lane] / width * width, .first_lane = lane});
        }
        steps.back().order[lane - steps.back().first_lane] = static_cast<std::uint8_t>(sources[lane] % width);
    }
    return steps;
}

// With a see of two, the piece that a move reveals is the next active one.
bool reveals_active(const Game& game, unsigned layer) {
    return layer <= game.open_layer() && game.slot_revealed_in(layer) == layer + 1;
}

// Rows are paired as they are made from the endings. That needs every row of bits above to have the same lanes.
bool pairs_bits(const Game& game) {
    constexpr unsigned layer = first_endings_layer - 1;
    const bool same_lanes_above =
        game.open_layer() == layer || (game.open_layer() < layer && game.first_hidden_slot() > layer);
    return same_lanes_above && game.sequences_between(layer + 1, last_slot - 1) > widest_register &&
           game.choices(last_slot) + Reduction::gaps <= piece_count;
}

LaneKind lane_kind(const Game& game, unsigned layer) {
    if (layer == leaf_layer(game)) return LaneKind::bits;
    if (layer >= game.open_layer() && !reveals_active(game, layer)) {
        return pairs_bits(game) ? LaneKind::paired_bits : LaneKind::bits;
    }
    const bool fits_a_byte = game.sequences_after_move(layer) <= std::numeric_limits<std::uint8_t>::max();
    return fits_a_byte ? LaneKind::small_count : LaneKind::large_count;
}

Choice choice_of(const Game& game, unsigned layer, LaneKind child) {
    if (layer >= game.open_layer()) return Choice::either_bits;
    switch (child) {
        case LaneKind::bits: return Choice::most_bits;
        case LaneKind::paired_bits: return Choice::most_paired_bits;
        case LaneKind::small_count: return Choice::greatest_small;
        default: return Choice::greatest_large;
    }
}

}  // namespace

RowShape::RowShape(const Game& game, unsigned layer)
    : first_slot{std::max(layer + 1, game.first_hidden_slot())},
      final_slot{game.slot_revealed_in(std::min(layer, game.open_layer())) - 1},
      lanes{game.sequences_between(first_slot, final_slot)},
      kind{lane_kind(game, layer)} {
    std::size_t bytes = layer == leaf_layer(game) ? sizeof(Endings) : lanes * lane_bytes(kind);
    // A paired row has three slots, two of them with consecutive numbers of choices before the final one. So the
    // halves are equal, and lanes that are added up never straddle them.
    if (kind == LaneKind::paired_bits) bytes = first_half = lanes / 2;
    stride = bytes <= widest_register ? std::bit_ceil(bytes) : whole_registers(bytes);
}

std::uint32_t RowShape::lane(const std::byte* row, std::size_t index) const {
    if (kind == LaneKind::large_count) return load<std::uint32_t>(row + index * sizeof(std::uint32_t));
    if (kind != LaneKind::paired_bits) return load<std::uint8_t>(row + index);
    const std::uint32_t pair = load<std::uint8_t>(row + index % first_half);
    return index < first_half ? pair % 16 : pair / 16;
}

Reduction::Reduction(const Game& game, unsigned layer, const Group& group, InstructionSet instructions)
    : row{game, layer},
      child_row{game, layer + 1},
      choice{choice_of(game, layer, child_row.kind)},
      block_bytes{(child_row.stride <= narrowest_register ? narrowest_register : whole_registers(child_row.stride)) *
                  (choice == Choice::most_paired_bits ? 2 : 1)},
      draft_bytes{group.turns.size() * block_bytes},
      draft_is_row{choice == Choice::either_bits && layer + 1 < leaf_layer(game) && draft_bytes == row.stride &&
                   group.turns.size() == 1 && row.stride >= widest_register},
      perfect_draft(draft_bytes),
      sum_bytes{whole_registers(row.lanes * lane_bytes(row.kind)) + widest_register},
      masks((1 + gaps) * sum_bytes) {
    if (row.has_bits()) {
        take_bits(game, layer, group.bag);
    } else {
        add_up_counts(game, layer, group.turns.size());
    }
    if (row.kind == LaneKind::large_count) return;
    steps = steps_for(sources, instructions == InstructionSet::avx512 ? widest_register : narrowest_register);
}

void Reduction::take_bits(const Game& game, unsigned layer, Bag bag) {
    const bool from_endings = layer + 1 == leaf_layer(game);
    for_each_queue(game, layer + 1, {}, bag, [&](Slots pieces, PieceSet last) {
        const std::size_t lane = sources.size();
        const std::size_t in_block = from_endings ? pieces.after(layer + 1).endings_byte() : lane % child_row.lanes;
        sources.push_back(lane / child_row.lanes * block_bytes + in_block);
        masks[lane] = static_cast<std::uint8_t>(last.bits());
        unsigned squeezed = last.bits();
        std::size_t gap = 0;
        for (unsigned bit = piece_count; bit-- > 0 && gap < gaps;) {
            if (last.contains(all_pieces[bit])) continue;
            const auto above = static_cast<std::uint8_t>(0xfeU << bit);
            masks[++gap * sum_bytes + lane] = above;
            squeezed -= (squeezed & above) >> 1;
        }
        if (child_row.kind == LaneKind::paired_bits) {
            perfect_draft[lane % row.first_half] |=
                static_cast<std::byte>(lane < row.first_half ? squeezed : squeezed << 4);
        } else {
            perfect_draft[sources.back()] = static_cast<std::byte>(last.bits());
        }
    });
}

void Reduction::add_up_counts(const Game& game, unsigned layer, std::size_t turns) {
    const std::size_t draft_lane = lane_bytes(child_row.kind);
    if (reveals_active(game, layer)) {
        sources = {0};
        terms = turns;
        term_distance = block_bytes;
    } else {
        terms = game.choices(game.slot_revealed_in(layer));
        term_distance = draft_lane;
        const std::size_t second_half_shift =
            choice == Choice::most_paired_bits ? child_row.stride - child_row.first_half : 0;
        for (std::size_t turn = 0; turn < turns; ++turn) {
            for (std::size_t lane = 0; lane < child_row.lanes; lane += terms) {
                sources.push_back(turn * block_bytes + lane * draft_lane +
                                  (lane < child_row.first_half ? 0 : second_half_shift));
            }
        }
    }
    std::fill_n(masks.begin(), row.lanes * lane_bytes(row.kind), 0xff);
    const std::uint32_t wins = game.sequences_after_move(layer + 1);
    for (std::size_t byte = 0; byte < draft_bytes; byte += draft_lane) {
        std::memcpy(&perfect_draft[byte], &wins, draft_lane);
    }
}

}  // namespace unvex::pc
