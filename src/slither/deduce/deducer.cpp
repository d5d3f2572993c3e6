#include <unvex/slither/deduce/deducer.hpp>

#include <algorithm>
#include <utility>

#include <unvex/slither/deduce/window.hpp>

namespace unvex::slither {
namespace {

constexpr auto by_first_edge = corner_table(true, false);
constexpr auto by_second_edge = corner_table(false, true);

constexpr Clue not_a_cell = no_clue + 1;

}  // namespace

// The ring's cells have no pattern, so nothing narrows them and they never join the queue.
Deducer::Deducer(Size size)
    : lattice_{size}, patterns_(lattice_.places()), clues_(lattice_.places(), not_a_cell), paths_{lattice_} {
    steps_.resize(lattice_.places());
    lattice_.for_each_cell([&](Place cell, unsigned) {
        patterns_[cell] = any_pattern;
        clues_[cell] = no_clue;
    });
    lattice_.for_each_point([&](Place point, unsigned) { patterns_[point] = point_patterns; });
    for (unsigned col = 0; col <= size.cols; ++col) {
        narrow(lattice_.point(0, col), with_mark(top, Mark::cross), Rule::given, 0);
        narrow(lattice_.point(size.rows, col), with_mark(bottom, Mark::cross), Rule::given, 0);
    }
    for (unsigned row = 0; row <= size.rows; ++row) {
        narrow(lattice_.point(row, 0), with_mark(left, Mark::cross), Rule::given, 0);
        narrow(lattice_.point(row, size.cols), with_mark(right, Mark::cross), Rule::given, 0);
    }
}

Deducer::Deducer(const Puzzle& puzzle) : Deducer{puzzle.size} {
    add_clues(puzzle);
}

void Deducer::add_clue(unsigned cell, Clue clue) {
    if (clue == no_clue) return;
    const Place place = lattice_.cell(cell);
    clues_[place] = clue;
    if (clue > 0) positive_clues_.push_back(place);
    narrow(place, with_clue[clue], Rule::clue, place);
    // A clue anywhere can rule out a loop that met all the others.
    if (clue == 0 || !std::exchange(spared_a_loop_, false)) return;
    stale_.clear();
    if (paths_.lines() > 0) keep_open(paths_.from(paths_.ends_after(paths_.lines() - 1)[0]));
}

void Deducer::add_clues(const Puzzle& puzzle) {
    for (unsigned cell = 0; cell < puzzle.size.cells(); ++cell) add_clue(cell, puzzle.clues[cell]);
}

void Deducer::add_marks(const Marks& marks) {
    lattice_.for_each_edge([&](Place edge, unsigned number) {
        if (marks[number] != Mark::unknown) mark_edge(edge, marks[number], Rule::given, edge);
    });
}

Marks Deducer::marks() const {
    Marks marks(lattice_.size().edges());
    lattice_.for_each_edge([&](Place edge, unsigned number) {
        marks[number] = number < lattice_.size().horizontal_edges()
                            ? mark_in(patterns_[edge - 1], right)
                            : mark_in(patterns_[edge - lattice_.width()], bottom);
    });
    return marks;
}

void Deducer::forget_steps() {
    if (marked_stale_ != step_count_) stale_.clear();
    steps_.clear();
    step_count_ = told_ = searched_for_lines_ = marked_stale_ = 0;
}

void Deducer::narrow(Place node, Patterns allowed, Rule rule, Place source) {
    if ((patterns_[node] & all_but(allowed)) == 0) return;
    make_room();
    steps_[step_count_++] = {node, patterns_[node], rule, source};
    patterns_[node] &= allowed;
}

void Deducer::mark_edge(Place edge, Mark mark, Rule rule, Place source) {
    if (lattice_.on_grid_row(edge)) return narrow(edge - 1, with_mark(right, mark), rule, source);
    return narrow(edge - lattice_.width(), with_mark(bottom, mark), rule, source);
}

// Sound: nodes at a corner share two edges, so a pattern goes only if no pattern of the neighbour agrees on them.
template <typename Reach>
bool Deducer::tell_neighbours(const Reach& reaches) {
    while (told_ < step_count_) {
        make_room();
        const Place node = steps_[told_++].node;
        const Patterns own = patterns_[node];
        if (own == 0) {
            contradiction_ = node;
            return false;
        }
        if (!reaches(node)) continue;
        std::uint64_t allowed = use_corners_ ? by_corner[own] : by_first_edge[own] & by_second_edge[own];
        Step* next = &steps_[step_count_];
#pragma GCC unroll 4
        for (const Place neighbour : lattice_.corners(node)) {
            const Patterns before = patterns_[neighbour];
            const auto after = static_cast<Patterns>(before & allowed);
            patterns_[neighbour] = after;
            *next = {neighbour, before, Rule::neighbour, node};
            next += before != after ? 1 : 0;
            allowed >>= 16;
        }
        step_count_ = static_cast<std::size_t>(next - steps_.data());
    }
    return true;
}

// Whether closing a path with this edge gives a solution.
bool Deducer::is_whole(const Paths::Path& path, Place last) {
    const auto is_met = [&](Place cell) {
        const auto is_line = [&](Place side) { return side == last || patterns_[side] != 0; };
        return std::ranges::count_if(lattice_.sides(cell), is_line) == clues_[cell];
    };
    const bool whole = path.length == paths_.lines() && std::ranges::all_of(positive_clues_, is_met);
    spared_a_loop_ |= whole;
    return whole;
}

// Sound: a solution that holds a closed loop is that loop, so it has no other line and meets every clue by itself.
void Deducer::keep_open(const Paths::Path& path) {
    const Place last = closing_edge(path, lattice_);
    if (last != 0 && !is_whole(path, last)) mark_edge(last, Mark::cross, Rule::early_loop, last);
}

bool Deducer::follow_line(Place point, Place edge) {
    const Place next = Lattice::across(point, edge);
    contradiction_ = edge;
    if (closed_) return false;
    patterns_[edge] = 1;
    followed_.push_back(edge);
    if (const Paths::Path path = paths_.from(point); path.other_end == next) {
        closed_ = true;
        return is_whole(path, edge);
    }
    keep_open(paths_.join(point, next));
    return true;
}

// A line is followed only when all neighbours agree, and between points within reach, so no point has three.
template <typename Reach>
bool Deducer::propagate(const Reach& reaches) {
    if (!tell_neighbours(reaches)) return false;
    for (; searched_for_lines_ < step_count_; ++searched_for_lines_) {
        const Place node = steps_[searched_for_lines_].node;
        const unsigned own_sides = clues_[node] == not_a_cell ? 1U << right | 1U << bottom : 0;
        const unsigned fresh = lines_in(patterns_[node]) & ~lines_in(steps_[searched_for_lines_].before);
        for (unsigned sides = fresh & own_sides; sides != 0; sides &= sides - 1) {
            const Place edge = node + ((sides >> right & 1) != 0 ? 1 : lattice_.width());
            if (patterns_[edge] != 0 || !reaches(node) || !reaches(Lattice::across(node, edge))) continue;
            if (!follow_line(node, edge) || !tell_neighbours(reaches)) return false;
        }
    }
    return true;
}

bool Deducer::propagate_near(Place point) {
    return propagate(Window{point, trial_reach, lattice_});
}

void Deducer::cross_the_rest(Place last_line) {
    lattice_.for_each_edge([&](Place edge, unsigned) {
        if (patterns_[edge] == 0) mark_edge(edge, Mark::cross, Rule::closed_loop, last_line);
    });
}

// False once the puzzle is settled either way.
bool Deducer::propagate_everywhere() {
    const auto everywhere = [](Place) { return true; };
    if (!propagate(everywhere)) {
        state_ = State::contradictory;
    } else if (closed_) {
        cross_the_rest(followed_.back());
        state_ = propagate(everywhere) ? State::solved : State::contradictory;
    }
    return state_ == State::open;
}

// Sound: two threes side by side can be drawn as an S, as its mirror image, or as the ring around both. Each of these
// has lines on the two far sides, and crosses on the two edges that continue the shared one.
bool Deducer::mark_threes() {
    const std::size_t steps_before = step_count_;
    for (; threes_marked_ < positive_clues_.size(); ++threes_marked_) {
        const Place cell = positive_clues_[threes_marked_];
        if (clues_[cell] != 3) continue;
        const auto sides = lattice_.sides(cell);
        for (unsigned side = 0; side < 4; ++side) {
            const Place shared = sides[side];
            const Place other = Lattice::across(cell, shared);
            if (clues_[other] != 3) continue;
            const Place along = sides[(side + 1) % 4] - cell;
            narrow(cell, with_line[(side + 2) % 4], Rule::threes, shared);
            narrow(other, with_line[side], Rule::threes, shared);
            narrow(shared + along, with_mark((side + 1) % 4, Mark::cross), Rule::threes, shared);
            narrow(shared - along, with_mark((side + 3) % 4, Mark::cross), Rule::threes, shared);
        }
    }
    return step_count_ > steps_before;
}

Deducer::State Deducer::deduce(Difficulty level) {
    if (level >= Difficulty::normal && !use_corners_) {
        use_corners_ = true;
        told_ = 0;
    }
    while (state_ != State::contradictory && propagate_everywhere()) {
        const bool progress = (level >= Difficulty::normal && mark_threes()) ||
                              (level >= Difficulty::tricky && shade()) || (level >= Difficulty::hard && make_trials());
        if (!progress) break;
    }
    return state_;
}

}  // namespace unvex::slither
