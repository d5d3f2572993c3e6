#pragma once

// The second half of a sweep, where its time goes: the rows of a group's states from the rows of their targets.

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include <unvex/pc/solver/rows.hpp>

namespace unvex::pc {

// The rows of a group. A state that wins nothing has none.
struct GroupRows {
    // For each word of the layer's bitmap, its place in `words`, or the place of a word with no members.
    const std::uint16_t* place_of_word = nullptr;
    const ClassWord* words = nullptr;
    const std::byte* rows = nullptr;

    [[nodiscard]] const ClassWord& word_of(ClassId member) const {
        return words[place_of_word[member / ClassWord::classes]];
    }
};

// All that is needed to evaluate one group. Threads share it, each taking other words of the group.
struct GroupJob {
    const Game& game;
    const Table& table;
    unsigned layer;
    const Group& group;
    Reduction reduction;
    // For each group of the next layer. In the leaf layer, `rows` are the table's endings and the rest is null.
    std::span<const GroupRows> children;
    // With room for every state and then a register.
    std::byte* rows;
    std::atomic<std::uint32_t> rows_used = 0;
};

// One thread's scratch space.
class Evaluator {
public:
    // Stores the rows of the words' members, sets each word's first row, and drops the members that win nothing.
    void evaluate(GroupJob& job, std::span<ClassWord> words, InstructionSet instructions);

private:
    struct alignas(widest_register) Register {
        std::array<std::byte, widest_register> bytes;
    };

    // A move from a member of the chunk to a target that has a row.
    struct Link {
        std::uint32_t row;
        std::uint32_t member;
    };

    // The links for placing one piece in one turn.
    struct Arc {
        std::span<const Link> links;
        const std::byte* rows;
        // Where the turn's block starts in a draft.
        std::size_t block;
    };

    static Link* link(const ChunkMoves& moves, GroupRows child, Link* links);
    void link_moves(const GroupJob& job);
    void number_winners(const GroupJob& job);
    template <std::size_t Width>
    void make_rows(GroupJob& job, std::span<ClassWord> words);
    template <std::size_t Width>
    void draft(const GroupJob& job, std::byte* drafts) const;
    template <std::size_t Width, Choice How>
    void choose(std::size_t stride, std::byte* drafts) const;
    template <std::size_t Width>
    void reduce(const Reduction& reduction);
    template <std::size_t Width, bool Paired>
    void finish_rows(const Reduction& reduction);
    [[nodiscard]] std::byte* claim_rows(GroupJob& job, std::span<ClassWord> words) const;

    [[nodiscard]] std::byte* drafts() { return static_cast<std::byte*>(static_cast<void*>(drafts_.data())); }
    [[nodiscard]] std::byte* sums() { return static_cast<std::byte*>(static_cast<void*>(sums_.data())); }

    Chunk chunk_;
    ChunkMoves active_moves_;
    ChunkMoves hold_moves_;
    std::vector<Arc> arcs_;
    std::span<const Link> all_links_;
    // The members that win something, and for each such member the offset of its draft.
    std::array<std::uint8_t, Chunk::capacity + 1> winners_;
    std::size_t winner_count_ = 0;
    std::array<std::uint32_t, Chunk::capacity> draft_of_;
    // The member that is the two-line clear, in a game that it ends.
    std::optional<std::size_t> early_end_;
    std::vector<Register> drafts_;
    std::vector<Register> sums_;
    std::array<Link, 2 * piece_count * ChunkMoves::capacity> links_;
};

}  // namespace unvex::pc
