#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <unvex/core/simd.hpp>
#include <unvex/pc/table/table.hpp>

namespace unvex::pc {

// One word of a bitmap of classes. A set is the ascending list of its words that are not zero.
struct ClassWord {
    static constexpr unsigned classes = 64;

    std::uint64_t bits;
    std::uint32_t index;
    // Members have consecutive rows in an array of values, from this one on.
    std::uint32_t first_row;

    [[nodiscard]] unsigned size() const { return static_cast<unsigned>(std::popcount(bits)); }
    [[nodiscard]] bool contains(ClassId member) const { return (bits >> member % classes & 1U) != 0; }

    [[nodiscard]] std::uint32_t row_of(ClassId member) const {
        return first_row +
               static_cast<std::uint32_t>(std::popcount(bits & ((std::uint64_t{1} << member % classes) - 1)));
    }
};

// A few members of a set, taken a whole word at a time, so that the loops over them are long and flat.
class Chunk {
public:
    static constexpr std::size_t capacity = 256;

    // Takes as many words from the front as fit, and returns their number.
    std::size_t fill(std::span<const ClassWord> words) {
        std::size_t taken = 0;
        std::size_t size = 0;
        for (; taken < words.size() && size + words[taken].size() <= capacity; ++taken) {
            const ClassWord word = words[taken];
            ClassId* next = members_.data() + size;
            std::memset(&words_[size], static_cast<int>(taken), ClassWord::classes);
            size += word.size();
            // Members go out in fours, since the branch is hard to predict and a few spare ones do no harm.
            for (std::uint64_t rest = word.bits; rest != 0;) {
#pragma GCC unroll 4
                for (std::size_t step = 0; step < spare; ++step, rest &= rest - 1) {
                    *next++ = word.index * ClassWord::classes + static_cast<ClassId>(std::countr_zero(rest));
                }
            }
        }
        size_ = size;
        upcoming_ = words.subspan(taken, std::min(taken, words.size() - taken));
        return taken;
    }

    [[nodiscard]] std::span<const ClassId> members() const { return {members_.data(), size_}; }

    // Roughly the words of the next chunk.
    [[nodiscard]] std::span<const ClassWord> upcoming() const { return upcoming_; }

    // Which of the words that were taken holds a member.
    [[nodiscard]] std::size_t word_of(std::size_t member) const { return words_[member]; }

private:
    static constexpr std::size_t spare = 4;

    std::array<ClassId, capacity + spare> members_;
    std::array<std::uint8_t, capacity + ClassWord::classes> words_;
    std::size_t size_ = 0;
    std::span<const ClassWord> upcoming_;
};

// The moves of one piece from all members of a chunk, as one list. A loop over each member's own few moves would spend
// most of its time on mispredicted branches.
class ChunkMoves {
public:
    // A field of the graph has at most 34 moves for one piece.
    static constexpr std::size_t capacity = Chunk::capacity * 34;

    void gather(const Chunk& chunk, PieceMoves moves) {
        const std::span<const ClassId> members = chunk.members();
        // Two loops, because a store whose address waits on a cache miss can hold up every load after it.
        std::array<Targets, Chunk::capacity> lists;
        for (std::size_t member = 0; member < members.size(); ++member) {
            lists[member] = moves.from(members[member]);
            __builtin_prefetch(lists[member].packed);
        }
        for (const ClassWord word : chunk.upcoming()) {
            for (const unsigned member : {0U, ClassWord::classes / 2, ClassWord::classes - 1}) {
                moves.prefetch(word.index * ClassWord::classes + member);
            }
        }
        std::size_t count = 0;
        for (std::size_t member = 0; member < members.size(); ++member) {
            const Targets targets = lists[member];
            std::size_t copied = 0;
            do {
                std::memcpy(&packed_[(count + copied) * target_bytes], targets.packed + copied * target_bytes,
                            copy_bytes);
                std::memset(&sources_[count + copied], static_cast<int>(member), moves_per_copy);
                copied += moves_per_copy;
            } while (copied < targets.count);
            count += targets.count;
        }
        count_ = count;
    }

    [[nodiscard]] Targets targets() const { return {packed_.data(), count_}; }

    // For each move, the place of its source in the chunk.
    [[nodiscard]] const std::uint8_t* sources() const { return sources_.data(); }

private:
    static constexpr std::size_t target_bytes = TableLayout::bytes_per_target;
    static constexpr std::size_t moves_per_copy = 16;
    static constexpr std::size_t copy_bytes = moves_per_copy * target_bytes;

    std::array<std::byte, capacity * target_bytes + copy_bytes> packed_;
    std::array<std::uint8_t, capacity + moves_per_copy> sources_;
    std::size_t count_ = 0;
};

}  // namespace unvex::pc
