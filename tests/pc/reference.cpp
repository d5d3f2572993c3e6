#include "pc/reference.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace unvex::pc::reference {
namespace {

using Pose = std::tuple<int, int, unsigned>;

bool fits(Field field, Piece piece, Pose pose) {
    const auto [x, y, orientation] = pose;
    return std::ranges::all_of(shape_of(piece, orientation), [&](Point offset) {
        const Point cell{x + offset.x, y + offset.y};
        return cell.x >= 0 && cell.x < Field::width && cell.y >= 0 &&
               (cell.y >= Field::height || !field.is_filled(cell));
    });
}

Field with_full_rows_first(std::uint64_t cells) {
    std::vector<std::uint64_t> rows;
    rows.reserve(Field::height);
    for (int y = 0; y < Field::height; ++y) rows.push_back(cells >> Field::width * y & Field::bottom_row);
    std::ranges::stable_partition(rows, [](std::uint64_t row) { return row == Field::bottom_row; });
    return Field{rows[0] | rows[1] << 10 | rows[2] << 20 | rows[3] << 30};
}

}  // namespace

std::vector<Field> targets(Field field, Piece piece) {
    static const Kicks kicks{usual_kicks};
    constexpr int ceiling = 7;
    std::set<Pose> seen;
    std::vector<Pose> open;
    const auto visit = [&](Pose pose) {
        const bool possible = fits(field, piece, pose);
        if (possible && std::get<1>(pose) <= ceiling && seen.insert(pose).second) open.push_back(pose);
        return possible;
    };
    visit({3, ceiling - 1, 0});
    std::set<Field> found;
    while (!open.empty()) {
        const auto [x, y, orientation] = open.back();
        open.pop_back();
        visit({x - 1, y, orientation});
        visit({x + 1, y, orientation});
        for (unsigned to = 0; to < orientation_count; ++to) {
            for (const auto& [kick, makes_full_spin] : kicks.of(piece, orientation, to)) {
                if (visit({x + kick.x, y + kick.y, to})) break;
            }
        }
        const Shape shape = shape_of(piece, orientation);
        if (visit({x, y - 1, orientation}) || y + std::ranges::max(shape, {}, &Point::y).y >= Field::height) continue;
        std::uint64_t cells = field.hash();
        for (const Point offset : shape) cells |= Field::bit({x + offset.x, y + offset.y});
        found.insert(with_full_rows_first(cells));
    }
    return {found.begin(), found.end()};
}

Solver::Solver(const Table& table, Query query)
    : table_{table}, query_{std::move(query)}, start_{query_.field, query_.queue, query_.bag.bits(), 0} {
    const std::size_t taking_part = 11 - query_.field.placed();
    start_.hidden = static_cast<unsigned>(taking_part - std::min(taking_part, start_.queue.size()));
    start_.queue.resize(taking_part - start_.hidden);
}

std::vector<std::pair<Move, Solver::State>> Solver::moves_from(const State& state) {
    std::vector<std::pair<Move, State>> moves;
    for (const int index : {1, 0}) {
        const Piece piece = state.queue.begin()[index];
        if (index == 0 && piece == state.queue[1]) break;
        const auto [edges, is_new] = edges_.try_emplace({state.field, piece});
        if (is_new) {
            edges->second = targets(state.field, piece);
            std::erase_if(edges->second, [&](Field target) { return !table_.find(target); });
        }
        for (const Field target : edges->second) {
            State next = state;
            next.field = target;
            next.queue.erase(next.queue.begin() + index);
            moves.emplace_back(Move{piece, target}, next);
        }
    }
    return moves;
}

std::map<Piece, Solver::State> Solver::reveals(const State& state) {
    std::map<Piece, State> revealed;
    const PieceSet bag = state.bag == 0 ? PieceSet::all() : PieceSet{state.bag};
    for (const Piece piece : bag) {
        State next{state.field, state.queue, bag.without(piece).bits(), state.hidden - 1};
        next.queue.push_back(piece);
        revealed.emplace(piece, next);
    }
    return revealed;
}

bool Solver::is_over(const State& state) const {
    return state.field == Field::four_line_clear() || (query_.two_line && state.field == Field::two_line_clear());
}

Cost Solver::failure_cost(const State& state) const {
    if (state.hidden == 0) {
        return query_.weights == nullptr ? 1 : (Cost{1} << 32) - std::ranges::min(query_.weights->rows[state.bag]);
    }
    Cost cost = 0;
    for (const auto& [piece, next] : reveals(state)) cost += failure_cost(next);
    return cost;
}

Cost Solver::cost_of(const State& state) {
    if (is_over(state)) {
        if (query_.weights == nullptr || state.field == Field::two_line_clear()) return 0;
        const auto& row = query_.weights->rows[state.bag];
        return row[id(state.queue.front())] - std::ranges::min(row);
    }
    if (const auto known = costs_.find(state); known != costs_.end()) return known->second;
    const auto moves = moves_from(state);
    Cost least = moves.empty() ? failure_cost(state) : ~Cost{0};
    for (const auto& [move, next] : moves) least = std::min(least, cost_after_move(next));
    return costs_[state] = least;
}

Cost Solver::cost_after_move(const State& state) {
    if (state.hidden == 0) return cost_of(state);
    Cost cost = 0;
    for (const auto& [piece, next] : reveals(state)) cost += cost_of(next);
    return cost;
}

std::vector<std::pair<Move, Cost>> Solver::first_moves() {
    std::vector<std::pair<Move, Cost>> priced;
    for (const auto& [move, next] : moves_from(start_)) priced.emplace_back(move, cost_after_move(next));
    return priced;
}

std::pair<Move, Solver::State> Solver::best_move(const State& state) {
    return std::ranges::min(moves_from(state), {}, [&](const auto& move) { return cost_after_move(move.second); });
}

std::string Solver::node_of(const State& state) {
    const Cost cost = cost_of(state);
    if (cost == failure_cost(state)) return fmt::format("[-1,-1,{}]", cost);
    if (const auto [move, next] = best_move(state); state.hidden > 0 && !is_over(next)) {
        std::vector<std::string> branches(piece_count, "null");
        for (const auto& [piece, revealed] : reveals(next)) branches[id(piece)] = node_of(revealed);
        return fmt::format("[{},{},{},[{}]]", move.field.hash(), id(move.piece), cost, fmt::join(branches, ","));
    }
    std::string list = fmt::format("[[{}]", cost);
    for (State current = state; !is_over(current);) {
        const auto [move, next] = best_move(current);
        list += fmt::format(",[{},{}]", move.field.hash(), id(move.piece));
        current = next;
    }
    return list + "]";
}

std::string Solver::tree_data() {
    return fmt::format("init_hash={}\ndata={}", start_.field.hash(), node_of(start_));
}

}  // namespace unvex::pc::reference
