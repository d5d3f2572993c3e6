#include <unvex/pc/approach.hpp>

#include <bitset>

namespace unvex::pc {
namespace {

Pose moved(Pose pose, Point step) {
    return {pose.piece, pose.orientation, pose.centre + step};
}

bool satisfies(Drop drop, const Landing& landing) {
    if (drop <= Drop::t_spin_clear) {
        return landing.spin != Spin::none && (drop == Drop::t_spin || landing.lines_cleared > 0);
    }
    return landing.spin == Spin::full &&
           landing.lines_cleared >= static_cast<int>(drop) - static_cast<int>(Drop::t_spin_clear);
}

}  // namespace

bool Approach::fits(Pose pose) const {
    return std::ranges::none_of(pose.cells(), [&](Point cell) { return stack_.is_filled(cell); });
}

bool Approach::rests(Pose pose) const {
    return fits(pose) && !fits(moved(pose, {0, -1}));
}

// No cell of a piece is more than two rows below its centre.
bool Approach::drops_straight(Pose pose) const {
    for (; pose.centre.y < top_ + 2; ++pose.centre.y) {
        if (!fits(pose)) return false;
    }
    return true;
}

// Calls visit(earlier pose, kick).
template <typename Visit>
void Approach::for_each_turn_into(Pose pose, const Visit& visit) const {
    for (unsigned from = 0; from < orientation_count; ++from) {
        const std::span<const Kick> kicks = kicks_.of(pose.piece, from, pose.orientation);
        const Point in_box = centre_of(pose.piece, pose.orientation) - centre_of(pose.piece, from);
        for (std::size_t used = 0; used < kicks.size(); ++used) {
            const Pose unkicked = moved(pose, Point{} - kicks[used].shift);
            const Pose before{pose.piece, from, unkicked.centre - in_box};
            const auto succeeds = [&](const Kick& kick) { return fits(moved(unkicked, kick.shift)); };
            if (fits(before) && std::ranges::none_of(kicks.first(used), succeeds)) visit(before, kicks[used]);
        }
    }
}

bool Approach::can_reach(Pose goal) const {
    std::bitset<std::size_t{Stack::most_rows + 2} * Field::width * orientation_count> seen;
    std::vector<Pose> queue;
    bool found = false;
    const auto comes_from = [&](Pose pose, Kick = {}) {
        if (found || !fits(pose)) return;
        found = drops_straight(pose);
        const auto index = static_cast<std::size_t>(pose.centre.y * Field::width + pose.centre.x) * orientation_count +
                           pose.orientation;
        if (found || seen[index]) return;
        seen.set(index);
        queue.push_back(pose);
    };
    comes_from(goal);
    for (std::size_t next = 0; next < queue.size() && !found; ++next) {
        const Pose pose = queue[next];
        for (const Point step : {Point{0, 1}, Point{-1, 0}, Point{1, 0}}) comes_from(moved(pose, step));
        if (!found) for_each_turn_into(pose, comes_from);
    }
    return found;
}

Spin Approach::spin_into(Pose pose) const {
    // Clockwise, from the left of the nose of a T that faces up.
    constexpr std::array<Point, 4> corners{{{-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};
    const auto is_filled = [&](Point corner) { return stack_.is_filled(pose.centre + corner); };
    if (pose.piece != Piece::T || !rests(pose) || std::ranges::count_if(corners, is_filled) < 3) return Spin::none;
    const bool nose_is_held =
        is_filled(corners[pose.orientation]) && is_filled(corners[(pose.orientation + 1) % corners.size()]);
    Spin best = Spin::none;
    for_each_turn_into(pose, [&](Pose before, Kick kick) {
        const Spin spin = nose_is_held || kick.makes_full_spin ? Spin::full : Spin::mini;
        if (spin > best && can_reach(before)) best = spin;
    });
    return best;
}

std::optional<Landing> landing_of(const Placement& placement, const Stack& stack, const Movement& movement,
                                  Spins spins) {
    if (std::ranges::any_of(placement.cells, [&](Point cell) { return stack.is_filled(cell); })) return std::nullopt;
    Stack after = stack;
    after.fill(placement.cells);
    const int lines = after.full_rows() - stack.full_rows();
    const Approach approach{stack.without_full_rows(), movement.kicks};
    const bool may_turn = movement.may_soft_drop(placement.piece);
    std::optional<Landing> found;
    for_each_pose_on(placement.piece, stack.lowered(placement.cells), [&](Pose pose) {
        if (found) return;
        const bool is_hard = approach.can_hard_drop(pose);
        if (!is_hard && !(may_turn && approach.can_soft_drop(pose))) return;
        const bool tries_spin = may_turn && (spins == Spins::always || movement.must_spin(pose.piece));
        found = {pose, !is_hard || movement.must_spin(pose.piece), tries_spin ? approach.spin_into(pose) : Spin::none,
                 lines};
    });
    if (found && movement.must_spin(placement.piece) && !satisfies(movement.drop, *found)) return std::nullopt;
    return found;
}

}  // namespace unvex::pc
