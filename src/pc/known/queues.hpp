#pragma once

// Queues that are known in advance, and sets of them.

#include <string>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/pc/rules.hpp>

namespace unvex::pc {

// Three bits a piece, with the last piece lowest.
using Queue = std::uint64_t;

inline constexpr unsigned longest_queue = 21;

[[nodiscard]] constexpr Piece piece_at(Queue queue, unsigned length, unsigned place) {
    return static_cast<Piece>(queue >> 3 * (length - 1 - place) & 7);
}

// How many there are of each piece, a byte each.
using Counts = std::uint64_t;

[[nodiscard]] constexpr Counts one(Piece piece) {
    return Counts{1} << 8 * id(piece);  // NOLINT(*.BitwiseShift): there are seven pieces
}

[[nodiscard]] constexpr unsigned count_of(Piece piece, Counts counts) {
    return counts >> 8 * id(piece) & 255;
}

[[nodiscard]] constexpr Counts counts_of(Queue queue, unsigned length) {
    Counts counts = 0;
    for (unsigned place = 0; place < length; ++place, queue >>= 3) counts += one(static_cast<Piece>(queue & 7));
    return counts;
}

// Distinct, ascending, and all of one length.
struct Queues {
    unsigned length = 0;
    std::vector<Queue> all;
};

// A bit for each queue of some list.
class QueueSet {
public:
    QueueSet() = default;
    explicit QueueSet(std::size_t queues) : words_((queues + 63) / 64) {}

    [[nodiscard]] std::span<std::uint64_t> words() { return words_; }
    [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }
    [[nodiscard]] bool contains(std::size_t queue) const { return (words_[queue / 64] >> queue % 64 & 1) != 0; }
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool is_within(const QueueSet& other) const;

    void add(std::size_t queue) { words_[queue / 64] |= std::uint64_t{1} << queue % 64; }
    void operator|=(const QueueSet& other);
    void operator&=(const QueueSet& other);
    void operator-=(const QueueSet& other);
    auto operator<=>(const QueueSet&) const = default;

    template <typename Visit>
    void for_each(const Visit& visit) const {
        for (std::size_t word = 0; word < words_.size(); ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
                visit(64 * word + static_cast<unsigned>(std::countr_zero(bits)));
            }
        }
    }

private:
    std::vector<std::uint64_t> words_;
};

// Tells for many queues at once whether they can supply a piece in time.
//
// With hold, each turn places one of the first two pieces that are left. So an order can be played just if, for each k,
// its first k pieces are among the first k + 1 of the queue. Only the count of the newest piece can break that.
class Supply {
public:
    Supply(std::span<const Queue> queues, unsigned length, bool hold, const Budget& budget);

    [[nodiscard]] std::size_t queues() const { return queues_; }

    // The words of the queues that allow `piece` next, after `placed` pieces with these counts. Null if none does.
    [[nodiscard]] const std::uint64_t* of(Piece piece, unsigned placed, Counts counts) const {
        if (placed >= length_) return nullptr;
        const std::vector<QueueSet>& sets = at_least_[std::min(length_, placed + (hold_ ? 2 : 1))][id(piece)];
        return count_of(piece, counts) < sets.size() ? sets[count_of(piece, counts)].words().data() : nullptr;
    }

private:
    std::size_t queues_;
    unsigned length_;
    bool hold_;
    // By the length of a beginning and the piece: the queues with one there, with two, and so on while there are any.
    std::vector<PerPiece<std::vector<QueueSet>>> at_least_;
};

}  // namespace unvex::pc
