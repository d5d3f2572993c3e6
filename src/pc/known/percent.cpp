#include <unvex/pc/known/percent.hpp>

#include <memory>

#include <tsl/robin_map.h>

#include <unvex/core/workers.hpp>
#include <unvex/pc/known/solutions.hpp>
#include <unvex/pc/placements.hpp>
#include <unvex/pc/table/tiling.hpp>

namespace unvex::pc {
namespace {

// With more, the tilings run into millions, and a few of them win most queues.
constexpr unsigned most_pieces_for_tilings = 8;

// Neighbours in the list share their first pieces, so they go down the same moves together.
constexpr std::size_t queues_in_batch = 1024;

// True only if no perfect clear exists, because a wall cuts off an area that tetrominoes cannot fill.
//
// Sound: to span two neighbouring columns a piece needs both cells empty in one row. If no row offers that now, none ever
// will, since placing only fills cells and clearing only removes full rows.
bool has_unfillable_side(std::uint64_t empty) {
    const std::uint64_t open_sides = columns_of(empty & empty >> 1);
    for (std::uint64_t walls = ~open_sides & Field::bottom_row >> 1; walls != 0; walls &= walls - 1) {
        if (std::popcount(empty & (walls ^ (walls - 1)) * right_column) % int{cells_per_piece} != 0) return true;
    }
    return false;
}

// A depth-first search that takes a batch of queues along, and drops each as soon as it is won. The graph of fields grows
// as it is needed, and serves the later batches, with the moves that last won something first.
class Descent {
public:
    // All must outlive it. The test is for four lines.
    Descent(const Task& task, const TilingTest* tiling, Budget budget)
        : task_{task},
          tiling_{tiling},
          budget_{budget},
          pieces_{task.pieces()},
          placements_{placements_of_every_piece<TallWord>(task.play.movement.kicks, task.lines)} {}

    void run(std::span<const Queue> queues, unsigned length, std::span<std::uint64_t> won) {
        // It is only a cache.
        if (bytes() > budget_.memory / 2) {
            numbers_ = {};
            nodes_ = {};
            targets_ = {};
        }
        const Supply supply{queues, length, task_.play.hold};
        supply_ = &supply;
        words_ = won.size();
        open_ = {};
        for (std::size_t queue = 0; queue < queues.size(); ++queue) open_[queue / 64] |= std::uint64_t{1} << queue % 64;
        const Batch all = open_;
        tried_.clear();
        tried_batches_.clear();
        visit(node_of(settled(task_.filled)), 0, 0, all);
        for (std::size_t word = 0; word < won.size(); ++word) won[word] = all[word] & ~open_[word];
    }

private:
    using Batch = std::array<std::uint64_t, queues_in_batch / 64>;

    static constexpr std::uint32_t not_listed = ~0U;
    static constexpr std::uint32_t end_of_list = ~0U;

    struct Node {
        std::uint64_t field;
        // Where each piece's targets start.
        PerPiece<std::uint32_t> lists;
    };

    [[nodiscard]] std::size_t bytes() const {
        return nodes_.capacity() * sizeof(Node) + targets_.capacity() * sizeof(std::uint32_t) +
               (numbers_.bucket_count() + tried_.bucket_count()) * 24 + tried_batches_.capacity() * sizeof(Batch);
    }

    // With the full rows at the bottom.
    [[nodiscard]] std::uint64_t settled(std::uint64_t field) const {
        const Remains remains{field, task_.lines};
        return remains.cells << Field::width * remains.rows_cleared | Field::with_full_rows(remains.rows_cleared).hash();
    }

    std::uint32_t node_of(std::uint64_t field) {
        const auto [entry, is_new] = numbers_.try_emplace(field, static_cast<std::uint32_t>(nodes_.size()));
        if (is_new) nodes_.emplace_back(Node{field, {}}).lists.fill(not_listed);
        return entry->second;
    }

    void list_targets(std::uint32_t node, Piece piece) {
        const std::uint64_t field = nodes_[node].field;
        const TallPlacements& placements = placements_[id(piece)];
        const auto positions =
            task_.play.movement.may_soft_drop(piece) ? placements.positions(TallWord{field}) : placements.hard_drops(field);
        nodes_[node].lists[id(piece)] = static_cast<std::uint32_t>(targets_.size());
        for (unsigned facing = 0; facing < orientation_count; ++facing) {
            for (auto left = static_cast<std::uint64_t>(positions[facing]); left != 0; left &= left - 1) {
                const std::uint64_t target = settled(field | placements.cells_of(facing) << std::countr_zero(left));
                const bool may_clear = tiling_ != nullptr ? tiling_->passes(Field{target})
                                                          : !has_unfillable_side(Field::with_full_rows(task_.lines).hash() & ~target);
                if (may_clear) targets_.push_back(node_of(target));
            }
        }
        targets_.push_back(end_of_list);
    }

    // Leaves out the queues that have been here before with the same pieces, and so with the same one in hold.
    bool is_new_for_some(std::uint32_t node, Counts counts, Batch& queues) {
        std::uint64_t key = node;
        for (const Piece piece : all_pieces) key = key << 4 | count_of(piece, counts);
        const auto [entry, is_new] = tried_.try_emplace(key, static_cast<std::uint32_t>(tried_batches_.size()));
        Batch& tried = is_new ? tried_batches_.emplace_back() : tried_batches_[entry->second];
        for (std::size_t word = 0; word < queues.size(); ++word) {
            queues[word] &= ~tried[word];
            tried[word] |= queues[word];
        }
        return any_bit(queues);
    }

    // Returns whether it won any.
    bool visit(std::uint32_t node, unsigned placed, Counts counts, Batch queues) {
        if (++visits_ % 4096 == 0) {
            budget_.check();
            budget_.require_memory(bytes(), "the search");
        }
        if (placed + 2 < pieces_ && !is_new_for_some(node, counts, queues)) return false;
        bool has_won = false;
        for (const Piece piece : all_pieces) {
            const std::uint64_t* allowed = supply_->of(piece, placed, counts);
            if (allowed == nullptr) continue;
            Batch going{};
            for (std::size_t word = 0; word < words_; ++word) going[word] = queues[word] & allowed[word] & open_[word];
            if (any_bit(going)) has_won |= place(node, piece, placed + 1, counts + one(piece), going);
        }
        return has_won;
    }

    bool place(std::uint32_t node, Piece piece, unsigned placed, Counts counts, Batch& queues) {
        if (nodes_[node].lists[id(piece)] == not_listed) list_targets(node, piece);
        const std::uint32_t first = nodes_[node].lists[id(piece)];
        bool has_won = false;
        for (std::uint32_t index = first; targets_[index] != end_of_list; ++index) {
            if (placed == pieces_) {
                for (std::size_t word = 0; word < queues.size(); ++word) open_[word] &= ~queues[word];
                return true;
            }
            if (!visit(targets_[index], placed, counts, queues)) continue;
            has_won = true;
            std::rotate(&targets_[first], &targets_[index], &targets_[index + 1]);
            for (std::size_t word = 0; word < queues.size(); ++word) queues[word] &= open_[word];
            if (!any_bit(queues)) break;
        }
        return has_won;
    }

    const Task& task_;
    const TilingTest* tiling_;
    Budget budget_;
    unsigned pieces_;
    PerPiece<TallPlacements> placements_;

    tsl::robin_map<std::uint64_t, std::uint32_t, FieldHash> numbers_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> targets_;

    const Supply* supply_ = nullptr;
    std::size_t words_ = 0;
    Batch open_{};
    tsl::robin_map<std::uint64_t, std::uint32_t, FieldHash> tried_;
    std::vector<Batch> tried_batches_;
    std::size_t visits_ = 0;
};

}  // namespace

QueueSet winnable_queues(const Task& task, const Queues& queues, const Budget& budget, const Progress& progress,
                         PercentMethod method) {
    const bool is_small = task.pieces() <= most_pieces_for_tilings;
    if (method == PercentMethod::tilings || (method == PercentMethod::fastest && is_small) || task.play.movement.must_spin(Piece::T)) {
        return won_by_solutions(task, queues, budget);
    }
    const auto tiling = task.lines == Field::height ? std::make_unique<TilingTest>() : nullptr;
    Workers workers{budget};
    std::vector<std::unique_ptr<Descent>> descents(workers.count());
    QueueSet won{queues.all.size()};
    const std::span<std::uint64_t> words = won.words();
    const std::size_t batches = parts_of(queues.all.size(), queues_in_batch);
    std::atomic<std::size_t> done = 0;
    workers.for_each(batches, [&](std::size_t batch, unsigned worker) {
        if (!descents[worker]) descents[worker] = std::make_unique<Descent>(task, tiling.get(), budget.share(workers.count()));
        descents[worker]->run(part_of(queues.all, batch, queues_in_batch), queues.length, part_of(words, batch, queues_in_batch / 64));
        ++done;
        if (worker == 0) progress("searching", done, batches);
    });
    return won;
}

}  // namespace unvex::pc
