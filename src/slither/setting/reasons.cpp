#include <unvex/slither/setting/reasons.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <unvex/slither/formats/names.hpp>

namespace unvex::slither {
namespace {

using Rule = Deducer::Rule;

constexpr std::array<std::string_view, 4> corner_names{"top right", "bottom right", "bottom left", "top left"};

Patterns allowed_at_corner(Patterns own, unsigned corner) {
    return static_cast<Patterns>(by_corner[own] >> 16 * corner);
}

// Sides k and k + 1 with these marks, one bit each.
Patterns with_corner(unsigned corner, unsigned lines) {
    return with_mark(corner, (lines & 1) != 0 ? Mark::line : Mark::cross) &
           with_mark((corner + 1) % 4, (lines & 2) != 0 ? Mark::line : Mark::cross);
}

}  // namespace

Reasons::Reasons(const Deducer& deducer, const Puzzle& puzzle, const Marks& marks)
    : deducer_{deducer},
      lattice_{deducer.lattice()},
      puzzle_{puzzle},
      marks_{marks},
      steps_{deducer.steps()},
      history_(lattice_.places()) {
    for (std::size_t step = 0; step < steps_.size(); ++step) history_[steps_[step].node].push_back(step);
}

unsigned Reasons::cell_number(Place cell) const {
    return puzzle_.size.cell(lattice_.row_of(cell), lattice_.col_of(cell));
}

std::string Reasons::name_of(Place node) const {
    if (is_point(node)) return point_name(puzzle_.size, lattice_.row_of(node), lattice_.col_of(node));
    return clue_name(puzzle_, cell_number(node));
}

Mark Reasons::mark_at(Place edge) const {
    const unsigned along = lattice_.on_grid_row(edge) ? 1 : lattice_.width();
    const bool on_board = deducer_.patterns_at(edge - along) != 0 && deducer_.patterns_at(edge + along) != 0;
    return on_board ? marks_[lattice_.edge_number(edge)] : Mark::cross;
}

// By the node's own rule and the marks on its sides.
Patterns Reasons::plain_patterns(Place node) const {
    Patterns patterns = is_point(node) ? point_patterns : with_clue[deducer_.clue_at(node)];
    for (unsigned side = 0; side < 4; ++side) {
        if (const Mark mark = mark_at(lattice_.sides(node)[side]); mark != Mark::unknown) {
            patterns &= with_mark(side, mark);
        }
    }
    return patterns;
}

Patterns Reasons::patterns_before(Place node, std::size_t step) const {
    const auto next = std::ranges::lower_bound(history_[node], step);
    return next == history_[node].end() ? deducer_.patterns_at(node) : steps_[*next].before;
}

// The corner at which a neighbour's step came in.
unsigned Reasons::corner_of(std::size_t step) const {
    const auto corners = lattice_.corners(steps_[step].node);
    return static_cast<unsigned>(std::ranges::find(corners, steps_[step].source) - corners.begin());
}

Patterns Reasons::allowed_by(std::size_t step) const {
    const Deducer::Step& made = steps_[step];
    if (made.rule == Rule::neighbour) {
        return allowed_at_corner(patterns_before(made.source, step), (corner_of(step) + 2) % 4);
    }
    return made.rule == Rule::given || made.rule == Rule::clue
               ? any_pattern
               : patterns_before(made.node, step + 1) | all_but(made.before);
}

// Some of the node's steps before `end` that narrow its plain patterns to the goal, with none to spare.
std::vector<std::size_t> Reasons::needed_steps(Place node, std::size_t end, Patterns goal) const {
    std::vector<std::size_t> needed(history_[node].begin(), std::ranges::lower_bound(history_[node], end));
    for (std::size_t index = needed.size(); index-- > 0;) {
        Patterns without = plain_patterns(node);
        for (const std::size_t step : needed) without &= step == needed[index] ? any_pattern : allowed_by(step);
        if ((without & all_but(goal)) == 0) needed.erase(needed.begin() + static_cast<std::ptrdiff_t>(index));
    }
    return needed;
}

void Reasons::gather(std::size_t step, Grounds& grounds) const {
    if (!grounds.visited.insert(step).second) return;
    if (steps_[step].rule == Rule::shading) grounds.shadings.insert(shading_fact(step));
    if (steps_[step].rule != Rule::neighbour) return;
    const Place source = steps_[step].source;
    if (!is_point(source) && deducer_.clue_at(source) != no_clue) grounds.clues.insert(cell_number(source));
    const Patterns goal = allowed_at_corner(allowed_by(step), corner_of(step));
    for (const std::size_t earlier : needed_steps(source, step, goal)) gather(earlier, grounds);
}

std::vector<Hint::NewMark> Reasons::new_marks(std::size_t step) const {
    const Place node = steps_[step].node;
    std::vector<Hint::NewMark> found;
    for (unsigned side = 0; side < 4; ++side) {
        const Place edge = lattice_.sides(node)[side];
        const Mark mark = mark_in(patterns_before(node, step + 1), side);
        if (mark != Mark::unknown && mark_at(edge) == Mark::unknown) {
            found.push_back({lattice_.edge_number(edge), mark});
        }
    }
    // The rest follows from these rules' own edge by counting, which is for the next hint to say.
    const Deducer::Step& made = steps_[step];
    if (made.rule == Rule::trial && found.size() > 1) found.resize(1);
    if (made.rule == Rule::early_loop || made.rule == Rule::threes) {
        const Place own = made.rule == Rule::threes ? Lattice::across(made.source, node) : made.source;
        if (mark_at(own) == Mark::unknown) {
            std::erase_if(found, [&](Hint::NewMark mark) { return mark.edge != lattice_.edge_number(own); });
        }
    }
    return found;
}

std::string Reasons::by_counting(Place node, Mark mark) const {
    const std::string name = name_of(node);
    if (!is_point(node)) {
        if (mark == Mark::line) return name + " needs every side that is left";
        return name + (deducer_.clue_at(node) == 0 ? " takes no line" : " has all its lines");
    }
    if (mark == Mark::line) return "the line at " + name + " has only one way to go on";
    return lines_in(plain_patterns(node)) != 0 ? "two lines already meet at " + name
                                               : "a line could not go on from " + name;
}

std::string Reasons::corner_fact(std::size_t step) const {
    const unsigned corner = corner_of(step);
    const auto allows = [&](unsigned lines) { return (allowed_by(step) & with_corner(corner, lines)) != 0; };
    if (allows(1) != allows(2)) {
        const auto name = [&](bool first) {
            return edge_name(puzzle_.size, lattice_.edge_number(
                                               lattice_.sides(steps_[step].node)[first ? corner : (corner + 1) % 4]));
        };
        return fmt::format("{} is a line only if {} is one", name(allows(2)), name(allows(1)));
    }
    std::vector<unsigned> counts;
    for (const unsigned lines : {0U, 1U, 3U}) {
        if (allows(lines)) counts.push_back(static_cast<unsigned>(std::popcount(lines)));
    }
    const bool at_point = is_point(steps_[step].node);
    return fmt::format("the two edges at the {} corner of {} hold {} {}",
                       corner_names[at_point ? (corner + 2) % 4 : corner],
                       cell_name(puzzle_.size, cell_number(at_point ? steps_[step].source : steps_[step].node)),
                       fmt::join(counts, " or "), counts.back() == 1 ? "line" : "lines");
}

std::string Reasons::shading_fact(std::size_t step) const {
    const Deducer::Step& made = steps_[step];
    const auto [one, other] = Deducer::shaded_pairs[made.source];
    const auto name = [&](unsigned side) {
        const Place cell =
            side == Deducer::own_cell ? made.node : Lattice::across(made.node, lattice_.sides(made.node)[side]);
        if (deducer_.patterns_at(cell) != 0) return cell_name(puzzle_.size, cell_number(cell));
        return "the outside at " + edge_name(puzzle_.size, lattice_.edge_number(lattice_.sides(made.node)[side]));
    };
    const bool opposite = (patterns_before(made.node, step + 1) & Deducer::differing(made.source)) != 0;
    return fmt::format("shading the cells puts {} and {} on {} of the loop", name(one), name(other),
                       opposite ? "opposite sides" : "the same side");
}

std::string Reasons::by_corners(Place node, std::span<const std::size_t> steps) const {
    std::vector<std::string> facts;
    for (const std::size_t step : steps) {
        if (steps_[step].rule == Rule::shading) {
            facts.push_back(shading_fact(step));
            continue;
        }
        Grounds grounds;
        gather(step, grounds);
        std::vector<std::string> names(grounds.shadings.begin(), grounds.shadings.end());
        for (std::string& name : names) name.insert(0, "as ");
        for (const unsigned cell : grounds.clues) names.push_back("by " + clue_name(puzzle_, cell));
        facts.push_back(corner_fact(step) + (names.empty() ? "" : fmt::format(" ({})", fmt::join(names, ", "))));
    }
    std::string text = fmt::format("{}", fmt::join(facts, ", and "));
    if (is_point(node)) return text + ", and a point has 0 or 2 lines";
    return deducer_.clue_at(node) == no_clue ? text : fmt::format("{}, which settles this for {}", text, name_of(node));
}

std::string Reasons::failure_at(Place place) const {
    if (Lattice::is_edge(place)) {
        return "close a loop too early, at " + edge_name(puzzle_.size, lattice_.edge_number(place));
    }
    return (is_point(place) ? "leave the line no way through " : "leave no way to draw the sides of ") + name_of(place);
}

std::string Reasons::explain(std::size_t step) const {
    const Deducer::Step& made = steps_[step];
    switch (made.rule) {
        case Rule::early_loop:
            return "a line at " + edge_name(puzzle_.size, lattice_.edge_number(made.source)) +
                   " would close a loop too early";
        case Rule::closed_loop: return "the loop is complete";
        case Rule::trial: return "otherwise the clues and corners nearby would " + failure_at(made.source);
        case Rule::threes: {
            const unsigned across = lattice_.on_grid_row(made.source) ? lattice_.width() : 1;
            return fmt::format(
                "the threes at {} and {} are side by side, so their far sides are lines, and no line continues the "
                "edge between them",
                cell_name(puzzle_.size, cell_number(made.source - across)),
                cell_name(puzzle_.size, cell_number(made.source + across)));
        }
        default: break;
    }
    const Patterns after = patterns_before(made.node, step + 1);
    Patterns goal = any_pattern;
    for (unsigned side = 0; side < 4; ++side) {
        if (mark_in(after, side) != Mark::unknown) goal &= with_mark(side, mark_in(after, side));
    }
    const std::vector<std::size_t> needed = needed_steps(made.node, step + 1, goal);
    return needed.empty() ? by_counting(made.node, new_marks(step).front().mark) : by_corners(made.node, needed);
}

}  // namespace unvex::slither
