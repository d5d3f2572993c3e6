#pragma once

// A beam search over the numbers, in which a one is placed when a number needs it. Positions compete only with those
// that have used as many ones. They are kept as a tree of moves, which one field walks through.

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/core/random.hpp>
#include <unvex/stones/hunt/ranking.hpp>
#include <unvex/stones/moves.hpp>

namespace unvex::stones {

struct BeamSettings {
    // The positions kept for each number and each count of ones.
    std::size_t width;
    // How many more ones than the thriftiest a position may have used.
    unsigned spread;
    Taste taste;
    // The rest are in the units of a Taste. A position loses `crowding` each time that the better ones with the same
    // placement double, and `kinship` likewise for those that had the same some numbers ago. Else the offspring of one
    // lucky line fill any width.
    double crowding;
    double kinship;
    double noise;
    // The most that a cell is liked as the place of a one, at random but the same throughout a run.
    double favour;
};

class Beam {
public:
    // The budget and the flag must outlive it. Once the flag is set, a run throws Interrupted.
    Beam(unsigned ones, const Budget& budget, const std::atomic<bool>& is_over);

    // The greatest width that the memory allows, with a spread of up to 3.
    [[nodiscard]] std::size_t widest() const;

    // Grows the position that `start` builds, or else every opening, until no number is left to place. Returns how many
    // positions it kept.
    std::uint64_t run(std::span<const Field::Move> start, const BeamSettings& settings, Random& random);

    // Some of the boards that the last run got furthest with.
    [[nodiscard]] std::vector<Board> furthest(std::size_t most, Random& random);

private:
    struct Node {
        unsigned parent : 24;
        Symmetries symmetries : 8;
        Field::Move move;
    };

    struct Candidate {
        Node node;
        int rank;
        int crowded_rank;
        std::uint32_t placement;
        std::uint32_t earlier_placement;
    };

    struct Placement {
        std::uint32_t hash;
        int favour;
    };

    // The candidates that have used one count of ones, and the rank that another needs to join them.
    struct Rivals {
        std::vector<Candidate> candidates;
        int threshold;
    };

    [[nodiscard]] int favour_of(Field::Move move) const;
    void play(Field::Move move);
    void take_back();
    void go_to(unsigned leaf);
    void expand(unsigned leaf, int rank, const Ranking& ranking, std::uint64_t luck);
    void sort_roughly(std::vector<Candidate>& candidates);
    [[gnu::noinline]] void thin(Rivals& rivals);
    bool advance(Random& random);

    unsigned ones_;
    unsigned highest_;
    const Budget& budget_;
    const std::atomic<bool>& is_over_;
    BeamSettings settings_{};

    // The start, then a level for each number, in the order of their parents. The field is at the nodes of the trail.
    std::vector<std::vector<Node>> levels_;
    std::vector<unsigned> trail_;
    Field field_;
    // After each move of the field.
    std::vector<Placement> placements_{{0, 0}};

    std::uint64_t salt_ = 0;

    std::vector<Rivals> rivals_;
    unsigned most_ones_now_ = 0;
    std::vector<Candidate> sorted_;
    std::vector<std::uint32_t> crowds_;
    std::vector<std::uint32_t> families_;
};

}  // namespace unvex::stones
