#include <unvex/slither/search/cuts.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

namespace unvex::slither {

void Cuts::merge(unsigned one, unsigned other) {
    const auto [leader, follower] = std::minmax(one, other);
    regions_.attach(follower, leader);
    if (visits_[follower].time < visits_[leader].time) visits_[leader] = visits_[follower];
    if (follower != leader) visits_[follower] = {};
}

// Floods the open edges from the end of one path, and leaps along each path that it meets.
bool Cuts::lines_are_connected(const Assignment& assignment) {
    const Lattice& lattice = assignment.lattice();
    const Paths& paths = assignment.paths();
    flood_.clear();
    if (paths.lines() == 0) return true;
    flooded_.resize(lattice.places());
    const auto reach = [&](Place point) {
        if (std::exchange(flooded_[point], 1) == 0) flood_.push_back(point);
    };
    reach(paths.ends_after(paths.lines() - 1)[0]);
    unsigned lines_from_both_ends = 0;
    for (std::size_t next = 0; next < flood_.size() && lines_from_both_ends < 2 * paths.lines(); ++next) {
        const Place point = flood_[next];
        const Paths::Path path = paths.from(point);
        lines_from_both_ends += path.length;
        reach(path.other_end);
        for (const Place edge : lattice.sides(point)) {
            if (assignment.values()[edge] == unset) reach(Lattice::across(point, edge));
        }
    }
    for (const Place point : flood_) flooded_[point] = 0;
    return lines_from_both_ends == 2 * paths.lines();
}

bool Cuts::find(const Assignment& assignment) {
    if (lines_are_connected(assignment)) return false;
    const Lattice& lattice = assignment.lattice();
    const std::span<const Value> values = assignment.values();
    const auto regions_at = [&](Place edge) {
        const unsigned along = assignment.step_along(edge);
        return std::pair{region_of(edge - along), region_of(edge + along)};
    };
    regions_.reset(lattice.places() / 2 + 1);
    visits_.assign(lattice.places() / 2 + 1, {});
    lattice.for_each_edge([&](Place edge, unsigned) {
        if (values[edge] == no) return;
        const auto [one, other] = regions_at(edge);
        if (values[edge] == yes && assignment.time_of(edge) < visits_[one].time) {
            visits_[one] = {assignment.time_of(edge), edge};
        }
        merge(one, other);
    });
    std::vector<unsigned> visited;
    for (unsigned region = 0; region < visits_.size(); ++region) {
        if (visits_[region].time != never) visited.push_back(region);
    }

    // Takes the crosses away, the latest first, except those that would join the two earliest visits.
    std::ranges::partial_sort(visited, visited.begin() + 2, {}, [&](unsigned region) { return visits_[region].time; });
    conflict_ = {visits_[visited[0]].line, visits_[visited[1]].line};
    for (const Literal literal : assignment.trail() | std::views::reverse) {
        if (!Lattice::is_edge(literal.place()) || literal.value() == yes) continue;
        const auto [one, other] = regions_at(literal.place());
        const unsigned first = regions_.find(visited[0]).leader;
        const unsigned second = regions_.find(visited[1]).leader;
        if (std::minmax(one, other) == std::minmax(first, second)) {
            conflict_.push_back(literal.place());
        } else {
            merge(one, other);
        }
    }
    return true;
}

}  // namespace unvex::slither
