#pragma once

// The values that the search has chosen or forced, and why. The rules of the puzzle are never written out as clauses:
// a table says what each node forces, and a reason is spelled out only when a conflict asks for it.

#include <cstdint>
#include <span>
#include <vector>

#include <unvex/slither/deduce/deducer.hpp>
#include <unvex/slither/search/clauses.hpp>

namespace unvex::slither {

struct Reason {
    enum class Kind : std::uint8_t { decision, node, parity, early_loop, closed_loop, clause };

    Kind kind;
    // In that order: nothing, the node, the edge, the time when the path was whole, the last line, the clause.
    unsigned source;
};

class Assignment {
public:
    explicit Assignment(const Deducer& deducer);

    // At the root.
    void restrict_node(Place node, Patterns allowed);

    void decide(Literal literal);
    void assign(Literal literal, Reason reason) {
        values_[literal.place()] = literal.value();
        origins_[literal.place()] = {level(), assigned_, reason};
        trail_[assigned_++] = literal;
    }

    // Forces all that follows. If it returns false, conflict() cannot all hold.
    bool propagate();

    [[nodiscard]] bool has_lines() const { return paths_.lines() > 0; }

    // Calls release(literal) for each literal above the level.
    template <typename Release>
    void go_back_to(unsigned kept_level, const Release& release) {
        if (kept_level < level()) {
            const Level first_undone = levels_[kept_level];
            while (assigned_ > first_undone.start) {
                const Literal literal = trail_[--assigned_];
                values_[literal.place()] = unset;
                release(literal);
            }
            propagated_ = assigned_;
            paths_.keep_first(first_undone.lines);
            levels_.resize(kept_level);
            has_conflict_ = false;
        }
    }

    // The variables whose present values forced this one's, or are in conflict. Valid until the next call.
    [[nodiscard]] std::span<const Place> explain(Place place);
    [[nodiscard]] std::span<const Place> conflict() const { return conflict_; }

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const Paths& paths() const { return paths_; }
    [[nodiscard]] Clauses& clauses() { return clauses_; }
    [[nodiscard]] std::span<const Value> values() const { return values_; }
    [[nodiscard]] std::span<const Literal> trail() const { return std::span{trail_}.first(assigned_); }
    [[nodiscard]] unsigned level() const { return static_cast<unsigned>(levels_.size()); }
    [[nodiscard]] unsigned level_of(Place place) const { return origins_[place].level; }
    [[nodiscard]] unsigned time_of(Place place) const { return origins_[place].time; }
    [[nodiscard]] Reason reason_of(Place place) const { return origins_[place].reason; }
    [[nodiscard]] Literal decision_at(unsigned level) const { return trail_[levels_[level - 1].start]; }
    [[nodiscard]] std::uint64_t propagations() const { return propagations_; }

    // The values of a node's sides, two bits each.
    [[nodiscard]] unsigned sides_code(Place node) const {
        const auto sides = lattice_.sides(node);
        return values_[sides[top]] + 4U * values_[sides[right]] + 16U * values_[sides[bottom]] +
               64U * values_[sides[left]];
    }

    // From an edge to its points, and to its cells.
    [[nodiscard]] unsigned step_along(Place edge) const { return patterns_[edge]; }
    [[nodiscard]] unsigned step_across(Place edge) const { return lattice_.width() + 1 - step_along(edge); }

private:
    struct Origin {
        unsigned level;
        // The index in the trail.
        unsigned time;
        Reason reason;
    };

    struct Level {
        unsigned start;
        unsigned lines;
    };

    // Sound: a line counts for two cells at most.
    [[nodiscard]] bool is_too_short(std::size_t loop_length) const { return 2 * loop_length < demand_; }

    bool propagate_node(Place node);
    bool propagate_parity(Place known, Place one, Place other, Place edge);
    bool propagate_edge(Literal literal);
    bool propagate_line(Place edge);
    bool propagate_clauses(Literal falsified);
    bool close_loop(Place edge);
    bool fail(std::span<const Place> places);

    void explain_node(Place node, Place forced, std::vector<Place>& places) const;
    void trace_path(Place closing, unsigned time, std::vector<Place>& places) const;
    void explain_early_loop(Place closing, unsigned time, std::vector<Place>& places);

    Lattice lattice_;
    // What each node allows. An edge's entry is its step_along().
    std::vector<Patterns> patterns_;
    // The sum over the cells of the fewest lines that each allows.
    unsigned demand_ = 0;

    std::vector<Value> values_;
    std::vector<Origin> origins_;
    std::vector<Literal> trail_;
    std::vector<Level> levels_;
    unsigned assigned_ = 0;
    unsigned propagated_ = 0;
    Paths paths_;
    Clauses clauses_;
    bool has_conflict_ = false;
    std::uint64_t propagations_ = 0;

    std::vector<Place> conflict_;
    std::vector<Place> explanation_;
    std::vector<std::uint8_t> on_path_;
};

}  // namespace unvex::slither
