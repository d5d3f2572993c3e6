#include <unvex/pc/known/queues.hpp>

#include <unvex/core/simd.hpp>

namespace unvex::pc {

std::size_t QueueSet::size() const {
    std::size_t count = 0;
    vectorised(best_instruction_set(), [&](auto) {
        for (const std::uint64_t word : words_) count += static_cast<unsigned>(std::popcount(word));
    });
    return count;
}

bool QueueSet::is_within(const QueueSet& other) const {
    return std::ranges::equal(words_, other.words_,
                              [](std::uint64_t own, std::uint64_t others) { return (own & ~others) == 0; });
}

void QueueSet::operator|=(const QueueSet& other) {
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_or{});
}

void QueueSet::operator&=(const QueueSet& other) {
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_and{});
}

void QueueSet::operator-=(const QueueSet& other) {
    std::ranges::transform(words_, other.words_, words_.begin(),
                           [](std::uint64_t own, std::uint64_t others) { return own & ~others; });
}

Supply::Supply(std::span<const Queue> queues, unsigned length, bool hold, const Budget& budget)
    : queues_{queues.size()}, length_{length}, hold_{hold}, at_least_(1) {
    for (unsigned place = 0; place < length; ++place) {
        budget.check();
        PerPiece<QueueSet> here;
        here.fill(QueueSet{queues_});
        for (std::size_t queue = 0; queue < queues_; ++queue) {
            here[id(piece_at(queues[queue], length, place))].add(queue);
        }

        at_least_.push_back(at_least_.back());
        for (const Piece piece : all_pieces) {
            std::vector<QueueSet>& sets = at_least_.back()[id(piece)];
            sets.emplace_back(queues_);
            for (std::size_t count = sets.size(); count-- > 0;) {
                QueueSet with_this = here[id(piece)];
                if (count > 0) with_this &= sets[count - 1];
                sets[count] |= with_this;
            }
            if (sets.back().size() == 0) sets.pop_back();
        }
    }
}

}  // namespace unvex::pc
