#include <unvex/stones/prove/plan.hpp>

#include <algorithm>

#include <unvex/core/random.hpp>

namespace unvex::stones {
namespace {

// A number below 95 lies within this many cells of a one.
constexpr std::int64_t number_reach = 5;

// Roughly how the work grows with each one that is left, and how much of it makes a task.
constexpr std::uint64_t growth = 300;
constexpr std::uint64_t small_task = 50'000;
constexpr std::uint64_t large_task = 500'000;

}  // namespace

Plan::Plan(unsigned ones, const Budget& budget) : ones_{ones}, budget_{budget}, trunk_(1) {
    Field field{score_assumed_unreached};
    grow(field, 0, all_symmetries);
    cut_into_tasks();
}

// From this distance on, a detached group cannot meet the first, so one cell there stands for all.
//
// Sound: until a number touches both, each group's numbers lie within `number_reach` of its own ones. A later one lies
// two cells from an earlier stone at most, with its number between them. A number that touches both groups is next to
// each.
std::int64_t Plan::detached_reach(const Field& field) const {
    std::int64_t farthest_one = 0;
    for (const Cell one : field.board().ones) farthest_one = std::max(farthest_one, distance(one, {}));
    const std::int64_t later_ones = ones_ - field.ones() - (field.score() + 1);
    return (farthest_one + number_reach) + (1 + number_reach) + later_ones * (number_reach + 2) + 2 + 1;
}

// A group can start detached only while the ones that are left could make the next number alone. That is never so
// within a branch, nor twice with fewer than nine ones.
void Plan::grow(Field& field, unsigned parent, Symmetries before) {
    budget_.check();
    budget_.require_memory(2 * branches_.size() * sizeof(Node), "planning the proof");
    const unsigned most_in_trunk = ones_ <= 5 ? 2 : 3;
    const unsigned number = field.score() + 1;
    const unsigned ones_left = ones_ - field.ones();
    const auto add = [&](Field::Move move, Symmetries after, std::int64_t detached) {
        const auto ones = static_cast<std::uint8_t>(field.ones() + static_cast<unsigned>(std::popcount(move.ones)));
        const Node node{parent, move, static_cast<std::uint8_t>(after), ones, static_cast<std::uint8_t>(detached)};
        if (ones > most_in_trunk) return branches_.push_back(node);
        trunk_.push_back(node);
        field.play(move);
        grow(field, static_cast<unsigned>(trunk_.size() - 1), after);
        field.take_back();
    };
    const auto add_at = [&](Cell cell, Symmetries symmetries_there) {
        if (field.sum_at(Field::spot_of(cell)) != 0) return;
        for_each_move_at(field, Field::spot_of(cell), number, symmetries_there,
                         [&](Field::Move move, Symmetries after) { add(move, after, distance(cell, {})); });
    };
    for_each_attached_move(field, ones_left, before, [&](Field::Move move, Symmetries after) { add(move, after, 0); });
    if (number > ones_left) return;
    if (number == 2) return add_at({}, before);
    const std::int64_t far = detached_reach(field);
    for (std::int64_t row = 1 - far; row < far; ++row) {
        for (std::int64_t col = 1 - far; col < far; ++col) add_at({row, col}, before);
    }
    add_at({0, far}, no_symmetry);
}

void Plan::cut_into_tasks() {
    std::ranges::stable_sort(branches_, {}, &Node::detached);
    budget_.check();
    std::uint64_t work = 0;
    for (unsigned index = 0; index < branches_.size(); ++index) {
        if (index == 0 || work >= (ones_ <= 4 ? small_task : large_task) ||
            branches_[index].detached != branches_[index - 1].detached) {
            tasks_.emplace_back(index, 0);
            work = 0;
        }
        ++tasks_.back().second;
        std::uint64_t own = 1;
        for (unsigned one = branches_[index].ones; one < ones_; ++one) own *= growth;
        work += own;
    }
    Random random = random_stream(0, 0);
    shuffle(tasks_, random);
}

void Plan::go_to(const Node& node, Field& field) const {
    if (node.parent != 0) go_to(trunk_[node.parent], field);
    while (node.parent == 0 && field.score() > 1) field.take_back();
    field.play(node.move);
}

std::uint64_t Plan::fingerprint() const {
    std::uint64_t hash = ones_;
    for (const auto& [first, count] : tasks_) {
        const Node& node = branches_[first];
        for (const unsigned word : {first, count, node.parent, unsigned{node.move.spot}, unsigned{node.move.ones}}) {
            hash = (std::rotl(hash, 23) ^ word) * 0x9e3779b97f4a7c15;
        }
    }
    return hash;
}

}  // namespace unvex::stones
