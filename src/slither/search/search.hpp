#pragma once

// Finds solutions one by one, by conflict-driven clause learning over the edges and the cells. It starts from what a
// Deducer has found, corners included, which saves nine conflicts in ten on published puzzles.

#include <cstdint>
#include <optional>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/slither/search/analysis.hpp>
#include <unvex/slither/search/cuts.hpp>
#include <unvex/slither/search/order.hpp>

namespace unvex::slither {

// Luby's lengths for restarts: 1, 1, 2, 1, 1, 2, 4, ..., for an index from 1.
[[nodiscard]] std::uint64_t luby(std::uint64_t index);

class Search {
public:
    enum class Outcome : std::uint8_t { found, exhausted, paused };

    static constexpr std::uint64_t no_pause = ~std::uint64_t{0};

    // The budget must outlive the search.
    Search(const Deducer& deducer, const Budget& budget);

    // These two steer the search: to solutions like this one, and to the surroundings of a cell first.
    void prefer(const Loop& loop);
    void start_near(unsigned cell);

    // From here on, looks only for solutions in which a cell has one of these patterns.
    void restrict_cell(unsigned cell, Patterns allowed);

    // Looks for a solution that has not been excluded. It pauses soon after work() reaches the limit.
    Outcome find(std::uint64_t work_limit = no_pause);

    // The same, for a solution in which the literal holds. If there is none, the opposite is kept as a fact.
    Outcome find_with(Literal assumption, std::uint64_t work_limit = no_pause);

    // These three refer to the solution that was just found.
    [[nodiscard]] Loop loop() const;
    [[nodiscard]] Value value_at(Place place) const { return assignment_.values()[place]; }
    void exclude_found();

    // What is proved of every solution that has not been excluded.
    [[nodiscard]] Marks facts() const;

    [[nodiscard]] const Lattice& lattice() const { return assignment_.lattice(); }

    // Values set so far, and the cells of each solution. Each takes about a tenth of a microsecond.
    [[nodiscard]] std::uint64_t work() const { return assignment_.propagations() + extra_work_; }

private:
    Outcome run(std::optional<Literal> assumption, std::uint64_t work_limit);
    void exclude_lines();
    void go_back_to(unsigned level);
    void learn_from(std::span<const Place> conflict);
    void learn(std::span<Literal> clause, unsigned glue);
    bool finds_cut();
    void restart();

    const Budget& budget_;
    Assignment assignment_;
    Analysis analysis_;
    Order order_;
    Cuts cuts_;
    // The value that each variable had last.
    std::vector<Value> phases_;
    std::vector<Literal> exclusion_;
    bool exhausted_;

    std::uint64_t extra_work_ = 0;
    std::uint64_t conflicts_ = 0;
    std::uint64_t restarts_ = 0;
    std::uint64_t reductions_ = 0;
    std::uint64_t next_restart_;
    std::uint64_t next_reduction_;
    std::uint64_t next_cut_ = 0;
    std::uint64_t next_check_ = 0;
};

}  // namespace unvex::slither
