#include <unvex/stones/extend.hpp>

#include <algorithm>
#include <set>

#include <unvex/core/workers.hpp>
#include <unvex/stones/check.hpp>
#include <unvex/stones/score.hpp>

namespace unvex::stones {
namespace {

constexpr std::int64_t nearest_by_rule = 3;
constexpr std::int64_t farthest_by_rule = 5;
// Without the rule. Numbers below 95 lie within five cells of a one, and a new one two cells from a number at most.
constexpr std::int64_t farthest = 7;
constexpr unsigned numbers_to_regrow = 15;

Board placement_of(const Board& board) {
    return canonical({board.ones, {}});
}

bool keeps_rule(Cell one, std::span<const Cell> others) {
    const std::int64_t nearest =
        distance(one, std::ranges::min(others, {}, [&](Cell other) { return distance(one, other); }));
    // The two ones that make the 2 are exempt.
    return others.size() == 1 || (nearest >= nearest_by_rule && nearest <= farthest_by_rule);
}

// In the order of their boards, so that the best are tried first.
std::vector<Board> larger_placements(std::span<const Board> boards, bool distance_rule) {
    std::vector<Board> placements;
    std::set<Board> seen;
    for (const Board& board : boards) {
        for (const Cell old : board.ones) {
            for (std::int64_t index = 0; index < (2 * farthest + 1) * (2 * farthest + 1); ++index) {
                const Cell one =
                    old + Cell{index / (2 * farthest + 1) - farthest, index % (2 * farthest + 1) - farthest};
                if (std::ranges::count(board.ones, one) > 0 || (distance_rule && !keeps_rule(one, board.ones))) {
                    continue;
                }
                Board larger{board.ones, {}};
                larger.ones.push_back(one);
                if (seen.insert(placement_of(larger)).second) placements.push_back(std::move(larger));
            }
        }
    }
    return placements;
}

std::vector<Board> bridged(const Board& board, bool distance_rule, const Budget& budget) {
    Board start = board;
    start.path.resize(board.path.size() - std::min<std::size_t>(board.path.size(), numbers_to_regrow));
    std::vector<Board> found;
    const auto keep = [&](const Board& grown) {
        const auto one =
            std::ranges::find_if(grown.ones, [&](Cell cell) { return std::ranges::count(board.ones, cell) == 0; });
        if (one == grown.ones.end() || (distance_rule && !keeps_rule(*one, board.ones))) return;
        if (!found.empty() && grown.score() > found.back().score()) found.clear();
        found.push_back(grown);
    };
    const std::unique_ptr<Swarm> swarm = Swarm::make(Swarm::Lanes::wide, true, keep, budget);
    swarm->reset(0, highest_number);
    swarm->add(start, 1);
    static_cast<void>(swarm->finish());  // wide lanes hold any number up to the ceiling
    std::ranges::for_each(found, check_board);
    std::ranges::sort(found);
    return found;
}

void keep_if_good(const Board& board, std::size_t keep, std::vector<Board>& best) {
    if (best.size() == keep && board.score() <= best.back().score()) return;
    const auto same = std::ranges::find(best, placement_of(board), placement_of);
    if (same != best.end() && same->score() >= board.score()) return;
    if (same != best.end()) best.erase(same);
    best.insert(std::ranges::upper_bound(best, board.score(), std::greater{}, &Board::score), board);
    if (best.size() > keep) best.pop_back();
}

}  // namespace

void extend_by_one(std::span<const Board> boards, const ExtendOptions& options, const Budget& budget,
                   const Progress& progress, std::vector<Board>& grown) {
    const std::vector<Board> placements =
        options.bridge ? std::vector<Board>{} : larger_placements(boards, options.distance_rule);
    const std::size_t tasks = options.bridge ? boards.size() : placements.size();
    Workers workers{budget};
    const Budget share = budget.share(workers.count());
    std::vector<std::unique_ptr<Scorer>> scorers(workers.count());
    const auto grow = [&](std::size_t task, unsigned worker) {
        if (options.bridge) return bridged(boards[task], options.distance_rule, share);
        if (!scorers[worker]) scorers[worker] = std::make_unique<Scorer>(share);
        return std::vector<Board>{scorers[worker]->best_board(placements[task].ones)};
    };
    grown.clear();
    workers.in_order(tasks, grow, [&](std::size_t task, const std::vector<Board>& found) {
        for (const Board& board : found) keep_if_good(board, options.keep, grown);
        progress("extending", task + 1, tasks);
    });
}

}  // namespace unvex::stones
