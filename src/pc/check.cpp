#include <unvex/pc/check.hpp>

#include <algorithm>
#include <bitset>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>

namespace unvex::pc {
namespace {

void require(bool condition, std::string_view fault) {
    if (!condition) throw CheckFailure{fmt::format("internal error: the answer failed its check: {}", fault)};
}

// Plays a tree against every sequence of hidden pieces, and adds up what they cost.
class Replay {
public:
    Replay(const Checker& checker, const Query& query, const Tree& tree)
        : checker_{checker}, query_{query}, tree_{tree} {}

    struct State {
        Field field;
        Piece hold;
        // The pieces in sight are pieces[active] up to, but not including, pieces[end].
        std::array<Piece, most_see> pieces;
        std::size_t active;
        std::size_t end;
        Bag bag;
        unsigned hidden;
    };

    [[nodiscard]] Cost cost_of(std::uint32_t index, State state) {
        require(index < tree_.nodes.size(), "a node is missing");
        const Tree::Node& node = tree_.nodes[index];
        require(std::size_t{node.first_move} + node.move_count <= tree_.moves.size(), "a move is missing");
        for (const Move move : tree_.moves_of(node)) play(state, move);
        const bool ended_early = query_.two_line && state.field == Field::two_line_clear();
        Cost cost = 0;
        if (ended_early) {
            wins_ += state.bag.sequences(state.hidden);
        } else if (node.move_count == 0) {
            cost = cost_of_failing(state.bag, state.hidden);
        } else if (state.hidden == 0) {
            require(state.field == Field::four_line_clear(), "a list of moves does not end in the perfect clear");
            ++wins_;
            cost = query_.weights == nullptr ? 0
                                             : above_lightest(query_.weights_for(state.bag)[id(state.hold)], state.bag);
        } else {
            require(node.move_count == 1, "a move is chosen before its piece is revealed");
            cost = cost_of_branches(node, state);
        }
        require(node.branches() == (node.move_count > 0 && state.hidden > 0 && !ended_early),
                "a node has branches that cannot occur");
        require(cost == node.cost, "a node does not reach its value");
        return cost;
    }

    [[nodiscard]] std::uint32_t wins() const { return wins_; }

private:
    void play(State& state, Move move) const {
        require(state.active < state.end, "a move has no piece");
        const Piece active = state.pieces[state.active++];
        require(move.piece == active || move.piece == state.hold, "a piece is neither active nor held");
        require(checker_.cells_of(state.field, move) != 0, "a piece cannot get to its place");
        if (move.piece != active) state.hold = active;
        state.field = move.field;
    }

    [[nodiscard]] Cost cost_of_branches(const Tree::Node& node, const State& state) {
        Cost cost = 0;
        for (const Piece piece : all_pieces) {
            require((node.next[id(piece)] != Tree::no_node) == state.bag.contains(piece),
                    "the branches are not the bag");
            if (!state.bag.contains(piece)) continue;
            State revealed = state;
            revealed.pieces[revealed.end++] = piece;
            revealed.bag = state.bag.after_drawing(piece);
            --revealed.hidden;
            cost += cost_of(node.next[id(piece)], revealed);
        }
        return cost;
    }

    [[nodiscard]] Cost above_lightest(Cost weight, Bag left) const {
        return weight - std::ranges::min(query_.weights_for(left));
    }

    [[nodiscard]] Cost cost_of_failing(Bag bag, unsigned hidden) const {
        if (query_.weights == nullptr) return bag.sequences(hidden);
        if (hidden == 0) return above_lightest(Weights::failure, bag);
        Cost cost = 0;
        for (const Piece piece : bag) cost += cost_of_failing(bag.after_drawing(piece), hidden - 1);
        return cost;
    }

    const Checker& checker_;
    const Query& query_;
    const Tree& tree_;
    std::uint32_t wins_ = 0;
};

}  // namespace

Checker::Checker() {
    for (const Piece piece : all_pieces) {
        for (unsigned orientation = 0; orientation < orientation_count; ++orientation) {
            const Shape shape = shape_of(piece, orientation);
            for (int place = 0; place < rows * columns; ++place) {
                const Pose pose{lowest + place % columns, lowest + place / columns, orientation};
                Footprint footprint{.within_walls = true, .within_field = true};
                for (const Point offset : shape) {
                    const Point cell{pose.x + offset.x, pose.y + offset.y};
                    footprint.within_walls &= cell.x >= 0 && cell.x < Field::width && cell.y >= 0;
                    footprint.within_field &= footprint.within_walls && cell.y < Field::height;
                    if (footprint.within_walls && cell.y < Field::height) footprint.cells_in_field |= Field::bit(cell);
                }
                footprints_[id(piece)][index_of(pose)] = footprint;
                if (footprint.within_field) poses_in_field_[id(piece)].emplace_back(footprint.cells_in_field, pose);
            }
        }
    }
}

std::size_t Checker::index_of(Pose pose) {
    return static_cast<std::size_t>((pose.y - lowest) * columns + pose.x - lowest) * orientation_count +
           pose.orientation;
}

bool Checker::fits(Field field, Piece piece, Pose pose) const {
    if (pose.x < lowest || pose.x >= lowest + columns || pose.y < lowest) return false;
    // Above the field, only the walls matter.
    pose.y = std::min(pose.y, Field::height);
    const Footprint& footprint = footprints_[id(piece)][index_of(pose)];
    return footprint.within_walls && (footprint.cells_in_field & field.hash()) == 0;
}

bool Checker::drops_straight(Field field, Piece piece, Pose pose) const {
    for (; pose.y < Field::height; ++pose.y) {
        if (!fits(field, piece, pose)) return false;
    }
    return true;
}

// Takes moves back, from the goal to any pose that a piece can drop straight into.
bool Checker::can_reach(Field field, Piece piece, Pose goal) const {
    std::bitset<pose_count> seen;
    std::array<Pose, pose_count> queue;
    std::size_t queued = 0;
    bool found = false;
    const auto comes_from = [&](Pose pose) {
        if (!fits(field, piece, pose)) return;
        found = found || drops_straight(field, piece, pose);
        if (found || seen[index_of(pose)]) return;
        seen.set(index_of(pose));
        queue[queued++] = pose;
    };
    comes_from(goal);
    for (std::size_t next = 0; next < queued && !found; ++next) {
        const auto [x, y, orientation] = queue[next];
        for (const Point step : {Point{0, 1}, Point{-1, 0}, Point{1, 0}}) {
            comes_from({x + step.x, y + step.y, orientation});
        }
        for (unsigned from = 0; from < orientation_count; ++from) {
            const std::span<const Point> kicks = kicks_of(piece, from, orientation);
            for (std::size_t used = 0; used < kicks.size() && !found; ++used) {
                const Pose before{x - kicks[used].x, y - kicks[used].y, from};
                const auto succeeds = [&](Point kick) {
                    return fits(field, piece, {before.x + kick.x, before.y + kick.y, orientation});
                };
                if (fits(field, piece, before) && std::ranges::none_of(kicks.first(used), succeeds)) comes_from(before);
            }
        }
    }
    return found;
}

std::uint64_t Checker::cells_of(Field field, Move move) const {
    for (const auto& [cells, pose] : poses_in_field_[id(move.piece)]) {
        if ((cells & field.hash()) != 0 || field.after_filling(cells) != move.field) continue;
        const bool rests = !fits(field, move.piece, {pose.x, pose.y - 1, pose.orientation});
        if (rests && can_reach(field, move.piece, pose)) return cells;
    }
    return 0;
}

std::uint64_t Checker::check_first_move(const Query& query, Move move) const {
    require(move.piece == query.queue[0] || move.piece == query.queue[1], "a piece is neither active nor held");
    const std::uint64_t cells = cells_of(query.field, move);
    require(cells != 0, "a piece cannot get to its place");
    return cells;
}

std::uint32_t Checker::check_tree(const Query& query, const Tree& tree, Cost claimed) const {
    require(tree.start == query.field, "the tree starts from another field");
    Replay::State start{query.field, query.queue.front(), {}, 1, query.queue.size(), query.bag, query.hidden()};
    std::ranges::copy(query.queue, start.pieces.begin());
    Replay replay{*this, query, tree};
    require(replay.cost_of(0, start) == claimed, "the tree does not reach the claimed value");
    return replay.wins();
}

}  // namespace unvex::pc
