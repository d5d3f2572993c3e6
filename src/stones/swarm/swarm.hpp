#pragma once

// Plays out positions in every way, many at a time. A depth-first search spends most of its time on branches that the
// processor cannot predict. Here each lane of a vector register is a board, and a register holds one cell of them all.
// The boards that need the same number wait in a block. When it is full, their children are copied to the next block by
// one shuffle for each cell, and take their moves together.

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/stones/rules.hpp>

namespace unvex::stones {

class Swarm {
public:
    // Lanes of a byte are twice as many, and hold the numbers up to 126.
    enum class Lanes : bool { narrow, wide };

    // Told of the boards at the end of play that have the best score so far, in no fixed order.
    using BestSink = std::function<void(const Board&)>;

    struct Gate {
        // A position's promise is how many cells wait for one of this many coming numbers.
        unsigned horizon;
        // Told the promise of some positions, it returns the least with which they may take a one.
        std::function<unsigned(unsigned spare_ones, unsigned score, std::span<const std::uint8_t> promises)>
            least_promise;
    };

    // Without pruning it visits every position. The budget must outlive it.
    [[nodiscard]] static std::unique_ptr<Swarm> make(Lanes lanes, bool pruning, BestSink sink, const Budget& budget);

    Swarm() = default;
    Swarm(const Swarm&) = delete;
    Swarm& operator=(const Swarm&) = delete;
    virtual ~Swarm() = default;

    // Starts afresh. It takes no interest in scores below `floor`, and plays no number above `ceiling`. Of the
    // boards that reach the ceiling, the sink is told of only some.
    virtual void reset(unsigned floor, unsigned ceiling) = 0;

    // Spare ones may join, one at a time, at any later move, on any cell that no earlier number touches.
    virtual void add(const Board& position, unsigned spare_ones) = 0;

    // Lets only some positions take a spare one, so the search is no longer complete.
    virtual void set_gate(Gate gate) = 0;

    // Plays out all that is waiting. False if a number outgrew the lanes, which leaves the results incomplete.
    [[nodiscard]] virtual bool finish() = 0;

    // The positions that it has visited, by their scores.
    [[nodiscard]] virtual std::span<const std::uint64_t> visits() const = 0;
};

}  // namespace unvex::stones
