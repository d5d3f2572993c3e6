#include <unvex/pc/check.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>

namespace unvex::pc {
namespace {

void require(bool condition, std::string_view fault) {
    if (!condition) throw InternalError{fmt::format("the answer failed its check: {}", fault)};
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

Checker::Checker(Kicks kicks) : kicks_{std::move(kicks)} {
    const auto is_in_field = [](Point cell) {
        return cell.x >= 0 && cell.x < Field::width && cell.y >= 0 && cell.y < Field::height;
    };
    for (const Piece piece : all_pieces) {
        for (unsigned orientation = 0; orientation < orientation_count; ++orientation) {
            for (int place = 0; place < Field::width * Field::height; ++place) {
                const Pose pose{piece, orientation, {place % Field::width, place / Field::width}};
                const Shape cells = pose.cells();
                if (std::ranges::all_of(cells, is_in_field)) {
                    poses_in_field_[id(piece)].emplace_back(bits_of(cells), pose);
                }
            }
        }
    }
}

std::uint64_t Checker::cells_of(Field field, Move move) const {
    for (const auto& [cells, pose] : poses_in_field_[id(move.piece)]) {
        if ((cells & field.hash()) != 0 || field.after_filling(cells) != move.field) continue;
        if (Approach{Stack{field.hash()}, kicks_}.can_soft_drop(pose)) return cells;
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
