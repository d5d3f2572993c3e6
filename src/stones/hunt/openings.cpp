#include <unvex/stones/hunt/openings.hpp>

#include <algorithm>

#include <unvex/stones/hunt/choices.hpp>

namespace unvex::stones {
namespace {

// The lists while they grow, a field and a playout.
constexpr std::size_t bytes_needed = 8 * megabyte;
constexpr std::size_t nodes_per_check = 1024;

// One playout's choices shift a position by thousands of places.
constexpr unsigned playouts = 8;

// Two turns of three go down the ranking. The third turns do the same among themselves, from the top again.
std::size_t place_at(std::size_t turn) {
    while (turn % 3 == 0) turn /= 3;
    return turn - turn / 3 - 1;
}

}  // namespace

void Openings::rank_from(std::uint32_t node, Symmetries before, Field& field, Playout& playout, const Budget& budget) {
    bool can_end = false;
    for_each_choice(field, ones, before, [&](Field::Move move, Symmetries after) {
        const bool ends = move.ones != 0 && field.ones() + 1 == ones;
        can_end |= ends;
        if (ends) return;
        nodes_.push_back({node, move});
        if (nodes_.size() % nodes_per_check == 0) budget.check();
        if (is_over_) throw Interrupted{};
        field.play(move);
        rank_from(static_cast<std::uint32_t>(nodes_.size() - 1), after, field, playout, budget);
        field.take_back();
    });
    if (!can_end) return;
    // A number that is down counts half as much again as one that a playout places beyond a gap.
    unsigned worth = playouts * 3 / 2 * field.score();
    for (unsigned done = 0; done < playouts; ++done) {
        playout.run(field, goal_, static_cast<unsigned>(random_()),
                    [&](unsigned, bool is_placed) { worth += is_placed ? 1 : 0; });
    }
    ranking_.push_back({node, before, worth});
}

void Openings::rank_all(const Budget& budget) {
    budget.require_memory(bytes_needed, "the openings");
    nodes_.clear();
    ranking_.clear();
    Field field{goal_};
    Playout playout;
    rank_from(root, all_symmetries, field, playout, budget);
    shuffle(ranking_, random_);
    std::ranges::stable_sort(ranking_, std::greater{}, &Ranked::worth);
    field_ = std::make_unique<Field>(std::move(field));
}

std::vector<std::vector<Field::Move>> Openings::next(const Budget& budget) {
    const std::scoped_lock lock{mutex_};
    if (!field_) rank_all(budget);
    Field& field = *field_;
    const Ranked& ranked = ranking_[place_at(++turns_) % ranking_.size()];
    std::vector<Field::Move> moves;
    for (std::uint32_t node = ranked.node; node != root; node = nodes_[node].parent) moves.push_back(nodes_[node].move);
    std::ranges::reverse(moves);

    while (field.score() > 1) field.take_back();
    for (const Field::Move move : moves) field.play(move);
    std::vector<std::vector<Field::Move>> openings;
    for_each_choice(field, ones, ranked.symmetries, [&](Field::Move move, Symmetries) {
        if (move.ones != 0) openings.emplace_back(moves).push_back(move);
    });
    return openings;
}

}  // namespace unvex::stones
