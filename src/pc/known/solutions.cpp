#include <unvex/pc/known/solutions.hpp>

#include <tsl/robin_map.h>

#include <unvex/pc/known/check.hpp>
#include <unvex/pc/known/tilings.hpp>

namespace unvex::pc {
namespace {

constexpr std::size_t most_remembered_fields = 1 << 18;

// Finds the orders in which the tiles of a tiling can be played.
class Sequencer {
public:
    Sequencer(const Task& task, const Budget& budget)
        : task_{task},
          placements_{placements_of_every_piece<TallWord>(task.play.movement.kicks, task.lines)},
          orders_{budget.instructions} {}

    [[nodiscard]] const PerPiece<TallPlacements>& placements() const { return placements_; }
    [[nodiscard]] Orders& orders() { return orders_; }

    bool build(std::span<const Tile* const> tiles) {
        tiles_ = tiles;
        pieces_.resize(tiles.size());
        std::ranges::transform(tiles, pieces_.begin(), &Tile::piece);
        if (nodes_.size() >> tiles.size() == 0) {
            nodes_.resize(std::size_t{1} << tiles.size());
            filled_.resize(nodes_.size(), task_.filled);
        }
        return orders_.build(
            pieces_, [&](Orders::State made, const auto& step) { for_each_step(made, step); },
            [&](Orders::State made) -> std::uint32_t& { return nodes_[made]; });
    }

    // With the first of the covered queues.
    [[nodiscard]] KnownSolution solution(const QueueSet& covered, std::span<const Queue> queues, unsigned length,
                                         const Supply& supply) const {
        std::size_t word = 0;
        while (covered.words()[word] == 0) ++word;
        const std::size_t queue = 64 * word + static_cast<unsigned>(std::countr_zero(covered.words()[word]));
        const Orders::Order order = orders_.easiest_for(queue, supply);
        KnownSolution found{{}, {}, 0, order.soft_drops, covered};
        for (const unsigned index : order.placements) {
            found.placements.push_back({pieces_[index], cells_at(tiles_[index]->cells)});
            found.counts += one(pieces_[index]);
        }
        found.poses = checked_poses(found.placements, queues[queue], length, task_);
        return found;
    }

private:
    using Positions = std::array<std::uint64_t, orientation_count>;

    const Positions& positions_of(Piece piece, std::uint64_t field) {
        if (positions_.size() == most_remembered_fields) positions_.clear();
        const auto [entry, is_new] = positions_.try_emplace(field << 3 | id(piece));
        if (is_new) {
            std::ranges::transform(placements_[id(piece)].positions(TallWord{field}), entry.value().begin(),
                                   [](TallWord positions) { return static_cast<std::uint64_t>(positions); });
        }
        return entry->second;
    }

    template <typename Step>
    void for_each_step(Orders::State made, const Step& step) {
        const Movement& movement = task_.play.movement;
        const std::uint64_t filled = filled_[made];
        const Remains remains{filled, task_.lines};
        for (std::uint64_t left = ~made & ((1U << tiles_.size()) - 1); left != 0; left &= left - 1) {
            const auto index = static_cast<unsigned>(std::countr_zero(left));
            const Tile& tile = *tiles_[index];
            const unsigned shift =
                Field::width * (tile.row - PieceSet{remains.cleared & ((1U << tile.row) - 1)}.size());
            const bool rests = shift == 0 || (tile.shape << shift >> Field::width & remains.cells) != 0;
            if ((tile.skipped & ~remains.cleared) != 0 || !rests) continue;

            const bool is_soft = (tile.shadow << shift & remains.cells) != 0 || movement.must_spin(tile.piece);
            if (is_soft && (!movement.may_soft_drop(tile.piece) ||
                            (positions_of(tile.piece, remains.cells)[tile.facing] >> (shift + tile.column) & 1) == 0)) {
                continue;
            }
            if (movement.must_spin(tile.piece) &&
                !landing_of({tile.piece, cells_at(tile.cells)}, Stack{filled}, movement)) {
                continue;
            }
            filled_[made | 1U << index] = filled | tile.cells;
            step(index, made | 1U << index, is_soft);
        }
    }

    const Task& task_;
    PerPiece<TallPlacements> placements_;
    tsl::robin_map<std::uint64_t, Positions, FieldHash> positions_;
    Orders orders_;

    std::span<const Tile* const> tiles_;
    std::vector<Piece> pieces_;
    // By the set of tiles that are placed.
    std::vector<std::uint32_t> nodes_;
    std::vector<std::uint64_t> filled_;
};

// The queues that no solution has covered yet. Whenever half are gone it makes their sets anew, so that those shrink.
class OpenQueues {
public:
    OpenQueues(const Queues& queues, bool hold, const Budget& budget)
        : queues_{queues},
          hold_{hold},
          budget_{budget},
          open_{queues.all},
          supply_{open_, queues.length, hold, budget},
          closed_{open_.size()} {}

    [[nodiscard]] std::span<const Queue> list() const { return open_; }
    [[nodiscard]] const Supply& supply() const { return supply_; }
    [[nodiscard]] bool has_any_of(const QueueSet& some) const { return !some.is_within(closed_); }

    void close(const QueueSet& some) {
        closed_ |= some;
        if (2 * closed_.size() < open_.size()) return;
        drop_closed();
        supply_ = {open_, queues_.length, hold_, budget_};
        closed_ = QueueSet{open_.size()};
    }

    [[nodiscard]] QueueSet take_won() {
        drop_closed();
        QueueSet won{queues_.all.size()};
        for (std::size_t queue = 0, next_open = 0; queue < queues_.all.size(); ++queue) {
            const bool is_open = next_open < open_.size() && open_[next_open] == queues_.all[queue];
            is_open ? static_cast<void>(++next_open) : won.add(queue);
        }
        return won;
    }

private:
    void drop_closed() {
        std::size_t kept = 0;
        for (std::size_t queue = 0; queue < open_.size(); ++queue) {
            open_[kept] = open_[queue];
            kept += closed_.contains(queue) ? 0U : 1U;
        }
        open_.resize(kept);
    }

    const Queues& queues_;
    bool hold_;
    const Budget& budget_;
    std::vector<Queue> open_;
    Supply supply_;
    QueueSet closed_;
};

// A supply, and a flow for each set of pieces in a few layers.
void require_memory_for(const Queues& queues, std::size_t solutions, const Budget& budget, std::size_t orders = 0) {
    const std::size_t sets =
        std::size_t{20} * queues.length + (std::size_t{1} << std::min(queues.length, 10U)) + solutions;
    budget.require_memory(sets * (queues.all.size() / 8) + solutions * 1000 + orders * sizeof(Queue),
                          "listing the solutions");
}

}  // namespace

std::vector<KnownSolution> solutions_of(const Task& task, const Queues& queues, WithOrders with_orders,
                                        const Budget& budget) {
    require_memory_for(queues, 0, budget);
    const Supply supply{queues.all, queues.length, task.play.hold, budget};
    Sequencer sequencer{task, budget};
    QueueSet covered{queues.all.size()};
    std::vector<std::pair<std::size_t, KnownSolution>> found;
    std::size_t orders = 0;
    for_each_tiling(task, sequencer.placements(), queues, budget, [&](std::span<const Tile* const> tiles) {
        budget.check();
        if (!sequencer.build(tiles) || !sequencer.orders().find_covered(supply, covered)) return true;
        KnownSolution& solution =
            found.emplace_back(covered.size(), sequencer.solution(covered, queues.all, queues.length, supply)).second;
        if (with_orders == WithOrders::yes) {
            solution.orders = sequencer.orders().sequences(nullptr, budget);
            solution.allowed_orders = sequencer.orders().sequences(&supply, budget);
            orders += solution.orders.capacity() + solution.allowed_orders.capacity();
        }
        require_memory_for(queues, found.size(), budget, orders);
        return true;
    });
    std::ranges::stable_sort(found, std::greater{}, [](const auto& entry) { return entry.first; });
    std::vector<KnownSolution> solutions;
    solutions.reserve(found.size());
    for (auto& [count, solution] : found) solutions.push_back(std::move(solution));
    return solutions;
}

QueueSet won_by_solutions(const Task& task, const Queues& queues, const Budget& budget) {
    require_memory_for(queues, 0, budget);
    OpenQueues open{queues, task.play.hold, budget};
    Sequencer sequencer{task, budget};
    QueueSet covered{queues.all.size()};
    for_each_tiling(task, sequencer.placements(), queues, budget, [&](std::span<const Tile* const> tiles) {
        budget.check();
        if (!sequencer.build(tiles) || !sequencer.orders().find_covered(open.supply(), covered)) return true;
        if (!open.has_any_of(covered)) return true;
        static_cast<void>(sequencer.solution(covered, open.list(), queues.length, open.supply()));  // for its check
        open.close(covered);
        covered = QueueSet{open.list().size()};
        return !open.list().empty();
    });
    return open.take_won();
}

QueueSet covered_by_any(std::span<const KnownSolution> solutions, const Queues& queues) {
    QueueSet won{queues.all.size()};
    for (const KnownSolution& solution : solutions) won |= solution.covered;
    return won;
}

}  // namespace unvex::pc
