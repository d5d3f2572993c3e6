#pragma once

// Settles a(n) by playing out every position, with the ones placed only when a number needs them.

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>

#include <unvex/core/budget.hpp>
#include <unvex/stones/rules.hpp>

namespace unvex::stones {

struct ProofJob {
    unsigned ones = 0;
    // Without it, every position is visited and counted.
    bool pruning = true;
    // Goes no further than this number, which only counts positions. 0 for no limit.
    unsigned up_to = 0;
    // Counted from 1.
    unsigned shard = 1;
    unsigned shards = 1;

    friend bool operator==(const ProofJob&, const ProofJob&) = default;
};

// What some tasks have shown. It does not depend on their order, or on the threads.
struct Findings {
    struct Detached {
        std::uint64_t starts = 0;
        unsigned best = 0;
    };

    unsigned best = 1;
    // All that reach it, in their canonical form and without ones that touch nothing.
    std::set<Board> boards;
    // These two only without pruning. Positions with no detached group by their score, and the others by the distance
    // of that group's first number from the 2.
    std::map<unsigned, std::uint64_t> positions;
    std::map<unsigned, Detached> detached;

    void add(const Board& board);
    void add(const Findings& other);
};

// A shard's proof, finished or not. It is all that a checkpoint holds.
struct Proof {
    ProofJob job;
    // These two are set when it starts.
    std::uint64_t plan = 0;
    std::uint64_t tasks = 0;
    std::uint64_t tasks_done = 0;
    // Summed over the threads.
    double seconds = 0;
    Findings findings{};
    bool started = false;
    // Of all shards. It is not stored, so it is 0 until prove() has made its plan.
    std::uint64_t all_tasks = 0;

    [[nodiscard]] bool is_finished() const { return started && tasks_done == tasks; }

    // The thread time of all shards together, going by the tasks that are done.
    [[nodiscard]] double estimated_seconds() const {
        const std::uint64_t all = all_tasks != 0 ? all_tasks : tasks * job.shards;
        return tasks_done == 0 ? 0 : seconds / static_cast<double>(tasks_done) * static_cast<double>(all);
    }
};

// Goes on from where the proof stands, and calls on_task() after each task. The proof is whole then, and also when the
// budget stops it. Throws InputError if it was started under another plan.
void prove(Proof& proof, const Budget& budget, const std::function<void()>& on_task);

// The proof of the whole job. Throws InputError, with the shard's place among these as its line, unless they are each
// of one job's shards once, and finished.
[[nodiscard]] Proof merged(std::span<const Proof> shards);

}  // namespace unvex::stones
