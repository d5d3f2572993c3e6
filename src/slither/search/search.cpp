#include <unvex/slither/search/search.hpp>

#include <algorithm>
#include <bit>
#include <ranges>

#include <unvex/slither/deduce/window.hpp>

namespace unvex::slither {
namespace {

constexpr std::uint64_t conflicts_per_restart = 30;
constexpr std::uint64_t conflicts_per_reduction = 1000;
constexpr std::uint64_t work_per_check = 20'000;

}  // namespace

std::uint64_t luby(std::uint64_t index) {
    while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
    return (index + 1) / 2;
}

Search::Search(const Deducer& deducer, const Budget& budget)
    : budget_{budget},
      assignment_{deducer},
      analysis_{lattice().places()},
      order_{lattice().places()},
      phases_(lattice().places(), no),
      exhausted_{!assignment_.propagate()},
      next_restart_{conflicts_per_restart},
      next_reduction_{conflicts_per_reduction} {
    for (Place place = lattice().places(); place-- > 0;) {
        if (value_at(place) == unset) order_.add(place);
    }
}

void Search::prefer(const Loop& loop) {
    lattice().for_each_cell([&](Place cell, unsigned number) { phases_[cell] = loop[number] != 0 ? yes : no; });
    lattice().for_each_edge([&](Place edge, unsigned) {
        const unsigned across = assignment_.step_across(edge);
        phases_[edge] = phases_[edge - across] == phases_[edge + across] ? no : yes;
    });
}

void Search::start_near(unsigned cell) {
    go_back_to(0);
    for (const unsigned reach : {4U, 2U, 1U}) {
        Window{lattice().cell(cell), reach, lattice()}.for_each_row([&](Place start, unsigned count) {
            for (Place edge = start | 1; edge < start + count; edge += 2) {
                if (value_at(edge) == unset) order_.promote(edge);
            }
        });
    }
}

void Search::restrict_cell(unsigned cell, Patterns allowed) {
    go_back_to(0);
    assignment_.restrict_node(lattice().cell(cell), allowed);
}

void Search::go_back_to(unsigned level) {
    assignment_.go_back_to(level, [&](Literal literal) { phases_[literal.place()] = literal.value(); });
    order_.rewind();
}

// Every literal must be false, and the first alone on the highest level.
void Search::learn(std::span<Literal> clause, unsigned glue) {
    if (clause.size() == 1) {
        go_back_to(0);
        return assignment_.assign(clause[0], {});
    }
    const auto level_of = [&](Literal literal) { return assignment_.level_of(literal.place()); };
    std::iter_swap(clause.begin() + 1, std::ranges::max_element(clause.subspan(1), {}, level_of));
    go_back_to(level_of(clause[1]));
    assignment_.assign(clause[0], {Reason::Kind::clause, assignment_.clauses().add(clause, glue)});
}

void Search::learn_from(std::span<const Place> conflict) {
    ++conflicts_;
    exhausted_ = !analysis_.run(conflict, assignment_);
    if (exhausted_) return;
    for (const Place place : analysis_.involved() | std::views::reverse) order_.promote(place);
    learn(analysis_.clause(), analysis_.glue());
}

// Sound: no other solution has all the decisions, which force every value, and none has all the lines.
void Search::exclude_found() {
    extra_work_ += lattice().size().cells();
    exclusion_.clear();
    if (assignment_.has_lines() && assignment_.level() > 4 * assignment_.paths().lines()) return exclude_lines();
    for (unsigned level = assignment_.level(); level > 0; --level) {
        exclusion_.push_back(~assignment_.decision_at(level));
    }
    exhausted_ = exclusion_.empty();
    if (!exhausted_) learn(exclusion_, Clauses::permanent);
}

// The shorter clause for a small loop on a large blank board, but the search has to start from the root again.
void Search::exclude_lines() {
    for (const Literal literal : assignment_.trail()) {
        if (literal.is_line() && assignment_.level_of(literal.place()) > 0) exclusion_.push_back(~literal);
    }
    go_back_to(0);
    exhausted_ = exclusion_.empty();
    if (exclusion_.size() == 1) assignment_.assign(exclusion_[0], {});
    if (exclusion_.size() > 1) assignment_.clauses().add(exclusion_, Clauses::permanent);
}

// Looks often enough to take a fair share of the time, whatever the board's size.
bool Search::finds_cut() {
    if (work() < next_cut_) return false;
    const bool found = cuts_.find(assignment_);
    next_cut_ = work() + cuts_.effort();
    return found;
}

void Search::restart() {
    next_restart_ = conflicts_ + conflicts_per_restart * luby(++restarts_);
    go_back_to(0);
    if (conflicts_ < next_reduction_) return;
    next_reduction_ = conflicts_ + conflicts_per_reduction + 100 * ++reductions_;
    assignment_.clauses().reduce(assignment_.values());
}

Search::Outcome Search::run(std::optional<Literal> assumption, std::uint64_t work_limit) {
    while (!exhausted_) {
        if (work() >= next_check_) {
            next_check_ = work() + work_per_check;
            budget_.check();
            budget_.require_memory(assignment_.clauses().bytes(), "the search");
        }
        if (!assignment_.propagate()) {
            learn_from(assignment_.conflict());
        } else if (assumption && value_at(assumption->place()) == (~*assumption).value()) {
            break;
        } else if (work() >= work_limit) {
            return Outcome::paused;
        } else if (finds_cut()) {
            learn_from(cuts_.conflict());
        } else if (conflicts_ >= next_restart_) {
            restart();
        } else if (assumption && value_at(assumption->place()) == unset) {
            assignment_.decide(*assumption);
        } else if (const Place place = order_.next(assignment_.values()); place != 0) {
            assignment_.decide({place, phases_[place]});
        } else if (assignment_.has_lines()) {
            return Outcome::found;
        } else {
            exclude_found();
        }
    }
    return Outcome::exhausted;
}

Search::Outcome Search::find(std::uint64_t work_limit) {
    return run(std::nullopt, work_limit);
}

// The assumption is the first decision, so it can only turn out false at the root.
Search::Outcome Search::find_with(Literal assumption, std::uint64_t work_limit) {
    go_back_to(0);
    return run(assumption, work_limit);
}

Loop Search::loop() const {
    Loop loop(lattice().size().cells());
    lattice().for_each_cell([&](Place cell, unsigned number) { loop[number] = value_at(cell) == yes ? 1 : 0; });
    return loop;
}

Marks Search::facts() const {
    Marks marks(lattice().size().edges());
    lattice().for_each_edge([&](Place edge, unsigned number) {
        if (value_at(edge) == unset || assignment_.level_of(edge) > 0) return;
        marks[number] = value_at(edge) == yes ? Mark::line : Mark::cross;
    });
    return marks;
}

}  // namespace unvex::slither
