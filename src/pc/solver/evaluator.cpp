#include <unvex/pc/solver/evaluator.hpp>

#include <algorithm>
#include <utility>

namespace unvex::pc {
namespace {

constexpr std::uint64_t every_byte = 0x0101010101010101;
constexpr std::uint64_t low_halves = 0x0f * every_byte;

template <typename Words>
Words bits_in_each_half_byte(Words words) {
    words -= words >> 1 & 0x55 * every_byte;
    return (words & 0x33 * every_byte) + (words >> 2 & 0x33 * every_byte);
}

template <typename Lane, typename Words>
void keep_greater(std::byte* draft, const Words& offered) {
    using Lanes = Vector<Lane, sizeof(Words)>;
    const auto best = load<Lanes>(draft);
    const auto other = std::bit_cast<Lanes>(offered);
    store(draft, best > other ? best : other);
}

// Improves one register of a draft with that of a target's row.
template <Choice How, typename Words>
void improve(std::byte* draft, const Words& row, std::size_t row_stride) {
    if constexpr (How == Choice::either_bits) {
        store(draft, load<Words>(draft) | row);
    } else if constexpr (How == Choice::most_bits) {
        const Words counts = bits_in_each_half_byte(row);
        keep_greater<std::uint8_t>(draft, (counts + (counts >> 4)) & low_halves);
    } else if constexpr (How == Choice::most_paired_bits) {
        const Words counts = bits_in_each_half_byte(row);
        keep_greater<std::uint8_t>(draft, counts & low_halves);
        keep_greater<std::uint8_t>(draft + row_stride, counts >> 4 & low_halves);
    } else {
        keep_greater<std::conditional_t<How == Choice::greatest_small, std::uint8_t, std::uint32_t>>(draft, row);
    }
}

// Large counts arise only near the start, where states are few.
template <typename Term>
void add_large_counts(const Reduction& reduction, const std::byte* draft, std::byte* row) {
    for (const std::size_t source : reduction.sources) {
        std::uint32_t sum = 0;
        for (std::size_t term = 0; term < reduction.terms; ++term) {
            sum += load<Term>(draft + source + term * reduction.term_distance);
        }
        store(row, sum);
        row += sizeof sum;
    }
}

}  // namespace

// Appends a link for each move whose target has a row.
Evaluator::Link* Evaluator::link(const ChunkMoves& moves, GroupRows child, Link* links) {
    const Targets targets = moves.targets();
    const std::uint8_t* const sources = moves.sources();
    if (child.words == nullptr) {
        for (std::size_t move = 0; move < targets.count; ++move) {
            links[move] = {targets[move], sources[move]};
            __builtin_prefetch(child.rows + targets[move] * sizeof(Endings));
        }
        return links + targets.count;
    }
    constexpr std::uint32_t no_row = ~0U;
    for (std::size_t move = 0; move < targets.count; ++move) {
        const ClassId target = targets[move];
        const ClassWord word = child.word_of(target);
        links[move] = {word.row_of(target) | (word.contains(target) ? 0 : no_row), sources[move]};
    }
    Link* end = links;
    for (const Link link : std::span{links, targets.count}) {
        *end = link;
        end += link.row == no_row ? 0 : 1;
    }
    return end;
}

void Evaluator::link_moves(const GroupJob& job) {
    Link* end = links_.data();
    std::size_t block = 0;
    const auto add_arc = [&](const ChunkMoves& moves, const GroupRows& child) {
        Link* const first = std::exchange(end, link(moves, child, end));
        arcs_.push_back({.links = {first, end}, .rows = child.rows, .block = block});
    };
    arcs_.clear();
    hold_moves_.gather(chunk_, job.table.moves(job.layer, job.group.hold));
    for (const Group::Turn& turn : job.group.turns) {
        add_arc(hold_moves_, job.children[turn.after_placing_hold]);
        if (turn.active != job.group.hold) {
            active_moves_.gather(chunk_, job.table.moves(job.layer, turn.active));
            add_arc(active_moves_, job.children[turn.after_placing_active]);
        }
        block += job.reduction.block_bytes;
    }
    all_links_ = {links_.data(), end};
}

// A member with no link wins nothing, and gets no draft. The two-line clear wins without a move.
void Evaluator::number_winners(const GroupJob& job) {
    const std::span<const ClassId> members = chunk_.members();
    std::array<std::uint8_t, Chunk::capacity> wins{};
    for (const Link link : all_links_) wins[link.member] = 1;
    early_end_.reset();
    if (job.layer == two_line_layer && job.game.may_end_early_after(job.layer - 1)) {
        for (std::size_t member = 0; member < members.size(); ++member) {
            if (job.game.ends_early(job.layer, members[member])) wins[early_end_.emplace(member)] = 1;
        }
    }
    std::size_t count = 0;
    for (std::size_t member = 0; member < members.size(); ++member) {
        draft_of_[member] = static_cast<std::uint32_t>(count * job.reduction.draft_bytes);
        winners_[count] = static_cast<std::uint8_t>(member);
        count += wins[member];
    }
    winner_count_ = count;
}

template <std::size_t Width, Choice How>
void Evaluator::choose(std::size_t stride, std::byte* drafts) const {
    using Words = Vector<std::uint64_t, Width>;
    constexpr std::size_t look_ahead = 16;
    const std::uint32_t* const draft_of = draft_of_.data();
    for (const auto [links, rows, block] : arcs_) {
        if (stride <= Width) {
            for (const Link link : links) {
                improve<How>(drafts + block + draft_of[link.member], load<Words>(rows + link.row * stride), stride);
            }
            continue;
        }
        for (std::size_t index = 0; index < links.size(); ++index) {
            const std::byte* const coming = rows + links[std::min(index + look_ahead, links.size() - 1)].row * stride;
            const std::byte* const row = rows + links[index].row * stride;
            std::byte* const draft = drafts + block + draft_of[links[index].member];
            for (std::size_t offset = 0; offset < stride; offset += Width) {
                __builtin_prefetch(coming + offset);
                improve<How>(draft + offset, load<Words>(row + offset), stride);
            }
        }
    }
}

template <std::size_t Width>
void Evaluator::draft(const GroupJob& job, std::byte* drafts) const {
    const Reduction& reduction = job.reduction;
    const std::size_t stride = reduction.child_row.stride;
    std::memset(drafts, 0, winner_count_ * reduction.draft_bytes);
    switch (reduction.choice) {
        case Choice::either_bits: choose<Width, Choice::either_bits>(stride, drafts); break;
        case Choice::most_bits: choose<Width, Choice::most_bits>(stride, drafts); break;
        case Choice::most_paired_bits: choose<Width, Choice::most_paired_bits>(stride, drafts); break;
        case Choice::greatest_small: choose<Width, Choice::greatest_small>(stride, drafts); break;
        case Choice::greatest_large: choose<Width, Choice::greatest_large>(stride, drafts); break;
    }
    if (early_end_) std::ranges::copy(reduction.perfect_draft, drafts + draft_of_[*early_end_]);
}

template <std::size_t Width>
void Evaluator::reduce(const Reduction& reduction) {
    const std::size_t count = winner_count_;
    const std::size_t draft_bytes = reduction.draft_bytes;
    const std::size_t sum_bytes = reduction.sum_bytes;
    if (reduction.row.kind == LaneKind::large_count) {
        const auto add = reduction.choice == Choice::greatest_large ? add_large_counts<std::uint32_t>
                                                                    : add_large_counts<std::uint8_t>;
        for (std::size_t winner = 0; winner < count; ++winner) {
            add(reduction, drafts() + winner * draft_bytes, sums() + winner * sum_bytes);
        }
        return;
    }
    using Bytes = Vector<std::uint8_t, Reduction::step_width(Width)>;
    const std::size_t terms = reduction.terms;
    const std::size_t term_distance = reduction.term_distance;
    for (const Reduction::Step& step : reduction.steps) {
        const auto order = load<Bytes>(step.order.data());
        const std::byte* draft = drafts() + step.source;
        std::byte* sum = sums() + step.first_lane;
        for (const std::byte* const end = draft + count * draft_bytes; draft != end;
             draft += draft_bytes, sum += sum_bytes) {
            auto lanes = load<Bytes>(draft);
            for (std::size_t term = 1; term < terms; ++term) lanes += load<Bytes>(draft + term * term_distance);
            store(sum, permute(lanes, order));
        }
    }
}

// Makes rows of the sums, end to end in the space that the drafts had. Endings cover queues that the bag cannot deal,
// so a row that comes from them may turn out to win nothing. The next one then overwrites it.
template <std::size_t Width, bool Paired>
void Evaluator::finish_rows(const Reduction& reduction) {
    using Words = Vector<std::uint64_t, Width>;
    const std::size_t count = winner_count_;
    const std::size_t stride = reduction.row.stride;
    const std::size_t sum_bytes = reduction.sum_bytes;
    const std::size_t second_half = reduction.row.first_half;
    const std::uint8_t* const masks = reduction.masks.data();
    const std::byte* sum = sums();
    std::byte* const rows = drafts();
    const auto lanes_at = [&](std::size_t offset) {
        Words lanes = load<Words>(sum + offset) & load<Words>(masks + offset);
        // Bits above a gap move down into it when they lose half their value.
        for (std::size_t gap = 1; Paired && gap <= Reduction::gaps; ++gap) {
            lanes -= (lanes & load<Words>(masks + gap * sum_bytes + offset)) >> 1;
        }
        return lanes;
    };
    std::size_t kept = 0;
    for (std::size_t winner = 0; winner < count; ++winner, sum += sum_bytes) {
        Words any{};
        for (std::size_t offset = 0; offset < stride; offset += Width) {
            const Words lanes = Paired ? lanes_at(offset) | lanes_at(second_half + offset) << 4 : lanes_at(offset);
            store(rows + kept * stride + offset, lanes);
            any |= lanes;
        }
        winners_[kept] = winners_[winner];
        kept += any_bit(any) ? 1U : 0U;
    }
    winner_count_ = kept;
}

// Leaves only the winners in the chunk's words, and returns the place for their rows.
std::byte* Evaluator::claim_rows(GroupJob& job, std::span<ClassWord> words) const {
    const std::span<const ClassId> members = chunk_.members();
    for (ClassWord& word : words) word.bits = 0;
    for (const std::uint8_t winner : std::span{winners_}.first(winner_count_)) {
        words[chunk_.word_of(winner)].bits |= std::uint64_t{1} << members[winner] % ClassWord::classes;
    }
    std::uint32_t row = job.rows_used.fetch_add(static_cast<std::uint32_t>(winner_count_), std::memory_order_relaxed);
    std::byte* const place = job.rows + row * job.reduction.row.stride;
    for (ClassWord& word : words) word.first_row = std::exchange(row, row + word.size());
    return place;
}

template <std::size_t Width>
void Evaluator::make_rows(GroupJob& job, std::span<ClassWord> words) {
    const Reduction& reduction = job.reduction;
    if (reduction.draft_is_row) return draft<Width>(job, claim_rows(job, words));
    if (reduction.block_bytes < Width) {
        draft<narrowest_register>(job, drafts());
    } else {
        draft<Width>(job, drafts());
    }
    reduce<Width>(reduction);
    if (reduction.row.kind == LaneKind::paired_bits) {
        finish_rows<Width, true>(reduction);
    } else {
        finish_rows<Width, false>(reduction);
    }
    std::memcpy(claim_rows(job, words), drafts(), winner_count_ * reduction.row.stride);
}

void Evaluator::evaluate(GroupJob& job, std::span<ClassWord> words, InstructionSet instructions) {
    const auto make_room = [](std::vector<Register>& scratch, std::size_t member_bytes) {
        constexpr std::size_t overrun = 4;
        scratch.resize(std::max(scratch.size(), Chunk::capacity * member_bytes / sizeof(Register) + overrun));
    };
    make_room(drafts_, std::max(job.reduction.draft_bytes, job.reduction.row.stride));
    make_room(sums_, job.reduction.sum_bytes);
    vectorised(instructions, [&](auto width) {
        while (!words.empty()) {
            const std::size_t taken = chunk_.fill(words);
            link_moves(job);
            number_winners(job);
            make_rows<width>(job, words.first(taken));
            words = words.subspan(taken);
        }
    });
}

}  // namespace unvex::pc
