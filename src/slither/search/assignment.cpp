#include <unvex/slither/search/assignment.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace unvex::slither {
namespace {

// The patterns that fit each code of a node's sides.
constexpr auto fitting = [] {
    std::array<Patterns, 256> table{};
    for (unsigned code = 0; code < 256; ++code) {
        table[code] = any_pattern;
        for (unsigned side = 0; side < 4; ++side) {
            if ((code >> 2 * side & yes) != 0) table[code] &= with_mark(side, Mark::line);
            if ((code >> 2 * side & no) != 0) table[code] &= with_mark(side, Mark::cross);
        }
    }
    return table;
}();

// The values that some pattern of a set does without, as a code. Any other value is forced.
constexpr UnionTable<std::uint8_t> unforced{[](unsigned pattern) {
    unsigned code = 0;
    for (unsigned side = 0; side < 4; ++side) code |= unsigned{(pattern >> side & 1) != 0 ? no : yes} << 2 * side;
    return code;
}};

}  // namespace

Assignment::Assignment(const Deducer& deducer)
    : lattice_{deducer.lattice()},
      patterns_(lattice_.places(), any_pattern),
      values_(lattice_.places(), no),
      origins_(lattice_.places()),
      trail_(lattice_.places()),
      paths_{lattice_},
      clauses_{lattice_.places()},
      on_path_(lattice_.places()) {
    lattice_.for_each_edge([&](Place edge, unsigned number) {
        values_[edge] = unset;
        patterns_[edge] = static_cast<Patterns>(number < lattice_.size().horizontal_edges() ? 1 : lattice_.width());
    });
    lattice_.for_each_cell([&](Place cell, unsigned) {
        values_[cell] = unset;
        patterns_[cell] = deducer.patterns_at(cell);
        for (Clue fewest = 0; fewest < 4 && (patterns_[cell] & with_clue[fewest]) == 0; ++fewest) ++demand_;
    });
    lattice_.for_each_point([&](Place point, unsigned) { restrict_node(point, deducer.patterns_at(point)); });
    if (deducer.state() == Deducer::State::contradictory) fail({});
}

void Assignment::decide(Literal literal) {
    levels_.push_back({assigned_, paths_.lines()});
    assign(literal, {});
}

bool Assignment::fail(std::span<const Place> places) {
    conflict_.assign(places.begin(), places.end());
    has_conflict_ = true;
    return false;
}

[[gnu::always_inline]] inline bool Assignment::propagate_node(Place node) {
    const unsigned code = sides_code(node);
    const Patterns possible = patterns_[node] & fitting[code];
    unsigned forced = (unforced[possible] | code) ^ 255U;
    if (forced == 0) return true;
    if (possible == 0) {
        fail({});
        explain_node(node, 0, conflict_);
        return false;
    }
    const auto sides = lattice_.sides(node);
    for (; forced != 0; forced &= forced - 1) {
        const auto bit = static_cast<unsigned>(std::countr_zero(forced));
        assign({sides[bit / 2], bit % 2 + 1}, {Reason::Kind::node, node});
    }
    return true;
}

void Assignment::restrict_node(Place node, Patterns allowed) {
    patterns_[node] &= allowed;
    propagate_node(node);
}

// Of an edge and its two cells, an even number are `yes`.
inline bool Assignment::propagate_parity(Place known, Place one, Place other, Place edge) {
    const unsigned first = values_[one];
    const unsigned second = values_[other];
    if ((first == unset) != (second == unset)) {
        assign({first == unset ? one : other, (first | second) == values_[known] ? no : yes},
               {Reason::Kind::parity, edge});
    } else if (first != unset && ((first ^ second ^ values_[known]) & yes) != 0) {
        return fail(std::array{known, one, other});
    }
    return true;
}

// Sound: a solution that holds a closed loop is that loop. So while another line exists, no path may close.
inline bool Assignment::propagate_line(Place edge) {
    const unsigned along = step_along(edge);
    if (paths_.from(edge - along).other_end == edge + along) return close_loop(edge);
    const Paths::Path path = paths_.join(edge - along, edge + along);
    const Place last = closing_edge(path, lattice_);
    if (last != 0 && values_[last] == unset && (path.length < paths_.lines() || is_too_short(path.length + 1))) {
        assign({last, no}, {Reason::Kind::early_loop, propagated_});
    }
    return true;
}

// Sound as well: no other line may be drawn once a loop is closed.
bool Assignment::close_loop(Place edge) {
    const unsigned length = paths_.from(edge - step_along(edge)).length;
    if (length < paths_.lines() || is_too_short(length + 1) ||
        std::ranges::any_of(trail().subspan(propagated_), &Literal::is_line)) {
        fail(std::array{edge});
        explain_early_loop(edge, propagated_, conflict_);
        return false;
    }
    lattice_.for_each_edge([&](Place other, unsigned) {
        if (values_[other] == unset) assign({other, no}, {Reason::Kind::closed_loop, edge});
    });
    return true;
}

inline bool Assignment::propagate_edge(Literal literal) {
    const Place edge = literal.place();
    const unsigned along = step_along(edge);
    const unsigned across = step_across(edge);
    return propagate_node(edge - along) && propagate_node(edge + along) && propagate_node(edge - across) &&
           propagate_node(edge + across) && propagate_parity(edge, edge - across, edge + across, edge) &&
           (literal.value() == no || propagate_line(edge));
}

inline bool Assignment::propagate_clauses(Literal falsified) {
    const unsigned count = clauses_.watch_count(falsified);
    if (count == 0) return true;
    const auto is_true = [&](Literal literal) { return values_[literal.place()] == literal.value(); };
    const auto is_false = [&](Literal literal) { return is_true(~literal); };
    Clauses::Watch* watches = clauses_.watches(falsified);
    unsigned kept = 0;
    for (unsigned index = 0; index < count; ++index) {
        const Clauses::Watch watch = watches[kept++] = watches[index];
        if (is_true(watch.blocker) || has_conflict_) continue;
        const std::span<Literal> literals = clauses_.literals(watch.clause);
        const Literal other = Literal::of_code(literals[0].code() ^ literals[1].code() ^ falsified.code());
        watches[kept - 1].blocker = other;
        if (is_true(other)) continue;
        const auto open = std::find_if_not(literals.begin() + 2, literals.end(), is_false);
        if (open != literals.end()) {
            literals[0] = other;
            literals[1] = std::exchange(*open, falsified);
            clauses_.watch(literals[1], {other, watch.clause});
            watches = clauses_.watches(falsified);
            --kept;
        } else if (is_false(other)) {
            fail({});
            for (const Literal literal : literals) conflict_.push_back(literal.place());
            clauses_.note_use(watch.clause);
        } else {
            assign(other, {Reason::Kind::clause, watch.clause});
        }
    }
    clauses_.keep_watches(falsified, kept);
    return !has_conflict_;
}

bool Assignment::propagate() {
    while (propagated_ < assigned_ && !has_conflict_) {
        const Literal literal = trail_[propagated_++];
        const Place place = literal.place();
        ++propagations_;
        if (!propagate_clauses(~literal)) break;
        if (Lattice::is_edge(place)) {
            propagate_edge(literal);
            continue;
        }
#pragma GCC unroll 4
        for (const Place edge : lattice_.sides(place)) {
            if (!propagate_parity(place, edge, Lattice::across(place, edge), edge)) break;
        }
    }
    return !has_conflict_;
}

// The sides that were set before `forced`, without those that are not needed to force it, or to break the node.
void Assignment::explain_node(Place node, Place forced, std::vector<Place>& places) const {
    const auto sides = lattice_.sides(node);
    const unsigned time = forced == 0 ? assigned_ : time_of(forced);
    unsigned code = 0;
    for (unsigned side = 0; side < 4; ++side) {
        const Place edge = sides[side];
        if (edge == forced) code |= (values_[edge] ^ 3U) << 2 * side;
        if (time_of(edge) < time) code |= unsigned{values_[edge]} << 2 * side;
    }
    for (unsigned side = 0; side < 4; ++side) {
        const unsigned without = code & ~(3U << 2 * side);
        if (sides[side] == forced || without == code) continue;
        if ((patterns_[node] & fitting[without]) == 0) {
            code = without;
        } else {
            places.push_back(sides[side]);
        }
    }
}

// The lines, all set before `time`, that lead from one end of an edge to the other.
void Assignment::trace_path(Place closing, unsigned time, std::vector<Place>& places) const {
    const Place goal = closing + step_along(closing);
    Place last = closing;
    for (Place point = closing - step_along(closing); point != goal; point = Lattice::across(point, last)) {
        const auto sides = lattice_.sides(point);
        last = *std::ranges::find_if(
            sides, [&](Place edge) { return edge != last && values_[edge] == yes && time_of(edge) < time; });
        places.push_back(last);
    }
}

// The path that this edge would close, and one line elsewhere unless the clues alone rule the loop out.
void Assignment::explain_early_loop(Place closing, unsigned time, std::vector<Place>& places) {
    const std::size_t first = places.size();
    trace_path(closing, time, places);
    const std::span<const Place> path = std::span{places}.subspan(first);
    if (is_too_short(path.size() + 1)) return;
    for (const Place edge : path) on_path_[edge] = 1;
    const auto witness = std::ranges::find_if(trail(), [&](Literal literal) {
        const Place edge = literal.place();
        return literal.is_line() && on_path_[edge] == 0 && edge != closing;
    });
    for (const Place edge : path) on_path_[edge] = 0;
    places.push_back(witness->place());
}

std::span<const Place> Assignment::explain(Place place) {
    const Reason reason = reason_of(place);
    explanation_.clear();
    if (reason.kind == Reason::Kind::node) {
        explain_node(reason.source, place, explanation_);
    } else if (reason.kind == Reason::Kind::parity) {
        const Place edge = reason.source;
        const unsigned across = step_across(edge);
        explanation_.push_back(place == edge ? edge - across : edge);
        explanation_.push_back(place == edge ? edge + across : Lattice::across(place, edge));
    } else if (reason.kind == Reason::Kind::early_loop) {
        explain_early_loop(place, reason.source, explanation_);
    } else if (reason.kind == Reason::Kind::closed_loop) {
        explanation_.push_back(reason.source);
        trace_path(reason.source, time_of(reason.source), explanation_);
    } else if (reason.kind == Reason::Kind::clause) {
        clauses_.note_use(reason.source);
        for (const Literal literal : clauses_.literals(reason.source)) {
            if (literal.place() != place) explanation_.push_back(literal.place());
        }
    }
    return explanation_;
}

}  // namespace unvex::slither
