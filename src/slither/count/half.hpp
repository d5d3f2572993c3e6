#pragma once

// The frontier of the sweep runs across the board, and is cut at a seam into a left half and a right half. A half's
// state says which of its edges are lines, how the paths above join them, and what its clues still need.

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace unvex::slither {

[[nodiscard]] constexpr std::uint64_t low_bits(unsigned count) {
    return (std::uint64_t{1} << count) - 1;
}

[[nodiscard]] constexpr unsigned count_bits(std::uint64_t bits) {
    return static_cast<unsigned>(std::popcount(bits));
}

struct Half {
    // The most points in a half, and the most brackets.
    static constexpr unsigned capacity = 62;
    static constexpr std::uint64_t closed = ~std::uint64_t{0};

    // Just before point j is swept, bit j is its left edge and bit j + 1 its top edge. After, they are its bottom and
    // its right edge. A half that waits has no left or right edge, and bit j is the edge below point j.
    std::uint64_t lines = 0;

    // Paths do not cross, so their ends nest like brackets: from the lowest bit, 1 opens and 0 closes. There is one
    // for each line. While a half is swept, it has one more on the side of the seam for each path that goes through to
    // the other half, so that joining two of those is nothing special. It is `closed` once the loop is complete.
    std::uint64_t brackets = 0;

    // Bit j + 1 belongs to the clue, if any, to the right of point j, and bit 0 to the one before the first point. It
    // says whether the clue needs its bottom edge, or, from its left point to its right one, whether it has its left.
    std::uint64_t needs = 0;

    friend bool operator==(const Half&, const Half&) = default;
};

// The brackets after two new ends are put in at `index`.
[[nodiscard]] constexpr std::uint64_t with_new_path(std::uint64_t brackets, unsigned index) {
    return (brackets & low_bits(index)) | std::uint64_t{1} << index | (brackets & ~low_bits(index)) << 2;
}

// The brackets after the ends at `index` and `index + 1` are joined. They must be of different paths.
[[nodiscard]] constexpr std::uint64_t with_ends_joined(std::uint64_t brackets, unsigned index) {
    const std::uint64_t pair = brackets >> index & 3;
    if (pair == 0 || pair == 3) {
        // Both face the same way, so the far end of the inner path turns round.
        const std::uint64_t facing = pair & 1;
        unsigned partner = index + static_cast<unsigned>(facing);
        for (int depth = 1; depth > 0;) {
            partner += facing != 0 ? 1 : ~0U;
            depth += (brackets >> partner & 1) == facing ? 1 : -1;
        }
        brackets ^= std::uint64_t{1} << partner;
    }
    return (brackets & low_bits(index)) | (brackets >> 2 & ~low_bits(index));
}

// The brackets of a waiting half that have their partners in the other half.
[[nodiscard]] constexpr std::uint64_t through_brackets(const Half& half) {
    std::uint64_t open = 0;
    std::uint64_t unmatched_closes = 0;
    for (std::uint64_t bit = 1; bit <= low_bits(count_bits(half.lines)); bit <<= 1) {
        if ((half.brackets & bit) != 0) {
            open |= bit;
        } else if (open != 0) {
            open ^= std::bit_floor(open);
        } else {
            unmatched_closes |= bit;
        }
    }
    return open | unmatched_closes;
}

// Writes the low bits of `values` to the places that `places` has set.
[[nodiscard]] constexpr std::uint64_t with_bits_at(std::uint64_t bits, std::uint64_t places, std::uint64_t values) {
    bits &= ~places;
    for (; values != 0; values >>= 1, places &= places - 1) bits |= places & -places & -(values & 1);
    return bits;
}

// Numbers halves in the order in which they come. Emptying it keeps its memory, which it needs again at every point.
class HalfSet {
public:
    HalfSet() { clear(0); }

    void clear(std::size_t expected) {
        halves_.clear();
        resize_table(expected);
    }

    // The half's number, and whether it is new.
    std::pair<unsigned, bool> insert(const Half& half) {
        unsigned& slot = slot_of(half);
        if (slot != 0) return {slot - 1, false};
        halves_.push_back(half);
        const unsigned count = slot = static_cast<unsigned>(halves_.size());
        if (2 * std::size_t{count} > slots_.size()) [[unlikely]] {
            grow();
        }
        return {count - 1, true};
    }

    [[nodiscard]] const std::vector<Half>& halves() const { return halves_; }
    [[nodiscard]] std::vector<Half>& halves() { return halves_; }
    [[nodiscard]] unsigned size() const { return static_cast<unsigned>(halves_.size()); }

private:
    void resize_table(std::size_t expected) {
        slots_.assign(std::bit_ceil(4 * expected + 8), 0);
        shift_ = static_cast<unsigned>(std::countl_zero(slots_.size())) + 1;
    }

    [[gnu::noinline]] void grow() {
        resize_table(halves_.size());
        for (unsigned number = 0; number < halves_.size(); ++number) slot_of(halves_[number]) = number + 1;
    }

    unsigned& slot_of(const Half& half) {
        const std::uint64_t hash =
            half.lines * 0x9e3779b97f4a7c15 + half.brackets * 0xc2b2ae3d27d4eb4f + half.needs * 0x165667b19e3779f9;
        std::size_t index = hash >> shift_;
        while (slots_[index] != 0 && halves_[slots_[index] - 1] != half) index = (index + 1) & (slots_.size() - 1);
        return slots_[index];
    }

    std::vector<Half> halves_;
    // A number plus 1, or 0.
    std::vector<unsigned> slots_;
    unsigned shift_ = 0;
};

}  // namespace unvex::slither
