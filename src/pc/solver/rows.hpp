#pragma once

// The values of a state in a sweep: a row, with one lane for each way that its previews can turn out.
//
// Lanes are in the order of those previews, the earliest piece counting most. Before the open layer a lane holds the
// number of sequences that are won, counted just after the move and before the next piece is revealed. From the open
// layer on it has a bit for each last piece that wins. Choosing the best move is then a maximum or an OR of whole rows.
//
// A state's row is made in two steps. Its draft has one block for each piece that may be active, which takes the best
// of that turn's targets. The lanes that differ only in the piece revealed last are then added up.

#include <cstdint>
#include <vector>

#include <unvex/core/simd.hpp>
#include <unvex/pc/solver/groups.hpp>

namespace unvex::pc {

enum class LaneKind : std::uint8_t {
    // A byte, with bit id(piece) for each last piece.
    bits,
    // Half a byte, where the last piece is one of at most four and three unused bits are squeezed out. The first half
    // of the lanes are in the low bits of the row, and the rest in the high bits. A first clear needs half the memory.
    paired_bits,
    small_count,
    large_count,
};

struct RowShape {
    RowShape() = default;
    RowShape(const Game& game, unsigned layer);

    [[nodiscard]] bool has_bits() const { return kind == LaneKind::bits || kind == LaneKind::paired_bits; }
    [[nodiscard]] std::uint32_t lane(const std::byte* row, std::size_t index) const;

    // The slots that the lanes stand for, as far as they are hidden at the start.
    unsigned first_slot = 0;
    unsigned final_slot = 0;
    std::size_t lanes = 0;
    LaneKind kind = LaneKind::bits;
    // The lanes in the low bits of a paired row.
    std::size_t first_half = 0;
    // Bytes from one row to the next, so that a row touches as few cache lines as it can.
    std::size_t stride = 0;
};

// How a draft takes in a target's row.
enum class Choice : std::uint8_t { either_bits, most_bits, most_paired_bits, greatest_small, greatest_large };

// How the states of one group get from their targets' rows to their own.
struct Reduction {
    Reduction(const Game& game, unsigned layer, const Group& group, InstructionSet instructions);

    // One permutation of a register, which makes some neighbouring lanes of the row.
    struct Step {
        std::array<std::uint8_t, widest_register> order;
        std::size_t source;
        std::size_t first_lane;
    };

    // Only AVX-512 permutes bytes across more than 16 of them at a good speed.
    [[nodiscard]] static constexpr std::size_t step_width(std::size_t register_width) {
        return register_width == widest_register ? widest_register : narrowest_register;
    }

    // The bits to squeeze out of a byte to pair it.
    static constexpr std::size_t gaps = piece_count - 4;

    RowShape row;
    RowShape child_row;
    Choice choice;
    std::size_t block_bytes;
    std::size_t draft_bytes;
    // With one turn and nothing to add up, a draft of whole registers is the row already.
    bool draft_is_row;
    // The draft of a state that wins every sequence.
    std::vector<std::byte> perfect_draft;

    // Lane i of the row is the sum of `terms` lanes of the draft, `term_distance` bytes apart from byte sources[i].
    std::vector<std::size_t> sources;
    std::size_t terms = 1;
    std::size_t term_distance = 0;
    // The same, where the sums are bytes.
    std::vector<Step> steps;
    // The space for one state's sums, with room for a step to write a whole register.
    std::size_t sum_bytes;
    // Rows of `sum_bytes`. The first has the bits of the sums that mean something: in a lane of bits, the last pieces
    // that can come. For a paired row, the others have the bits above each gap, from the highest gap down.
    std::vector<std::uint8_t> masks;

private:
    void take_bits(const Game& game, unsigned layer, Bag bag);
    void add_up_counts(const Game& game, unsigned layer, std::size_t turns);
};

}  // namespace unvex::pc
