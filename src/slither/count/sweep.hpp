#pragma once

// Counts solutions exactly, by sweeping a frontier over the board. `plan.hpp` has the idea.

#include <cstdint>
#include <deque>
#include <optional>

#include <unvex/core/progress.hpp>
#include <unvex/slither/count/counts.hpp>

namespace unvex::slither {

struct SweepOptions {
    // Count no further than this, which must be below 2^62. It keeps the numbers short.
    std::optional<std::uint64_t> cap{};
    // Keeps every layer, so that solution() can trace its way back.
    bool keep_layers = false;
    // In the units of Search::work(). Passing it is a LimitError, like running out of memory.
    std::uint64_t work_limit = ~std::uint64_t{0};
    Progress progress = ignore_progress;
};

class Sweep {
public:
    // The most cells on the shorter side of a board.
    static constexpr unsigned widest = 2 * Half::capacity - 1;

    // Throws LimitError if the frontier does not fit.
    Sweep(const Deducer& deducer, const SweepOptions& options, const Budget& budget);

    [[nodiscard]] const mpz_class& count() const { return count_; }

    // A different solution for each rank below count(). It needs `keep_layers`.
    [[nodiscard]] Loop solution(mpz_class rank) const;

private:
    // An old column that is added to a new row.
    struct Source {
        unsigned matrix;
        unsigned group;
        unsigned column;
    };

    // A layer, and the plan that made it.
    struct Stage {
        Stretch stretch;
        Plan plan;
        Counts counts;
        // By matrix and row.
        std::vector<std::vector<std::vector<Source>>> sources;
    };

    struct Entry {
        unsigned matrix;
        unsigned row;
        unsigned column;
    };

    [[nodiscard]] Stretch after(Stretch stretch) const;
    void look_ahead(Layer layer, Stretch stretch, const Counts& counts, const Budget& budget) const;
    void advance(Stretch stretch, const SweepOptions& options, Workers& workers);
    void spend(std::uint64_t work, const SweepOptions& options);
    static void index_sources(Stage& stage);
    [[nodiscard]] static Entry trace_back(const Stage& stage, const Counts& before, Entry entry, mpz_class& rank);

    Grid grid_;
    std::deque<Stage> stages_;
    std::vector<Pages> scratch_;
    std::size_t kept_bytes_ = 0;
    std::size_t next_look_ahead_ = 256 * megabyte;
    std::uint64_t work_ = 0;
    Entry last_{};
    mpz_class count_;
};

}  // namespace unvex::slither
