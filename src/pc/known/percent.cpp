#include <unvex/pc/known/percent.hpp>

#include <memory>
#include <utility>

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
// Sound: to span two neighbouring columns a piece needs both cells empty in one row. If no row offers that now, none
// ever will, since placing only fills cells and clearing only removes full rows.
bool has_unfillable_side(std::uint64_t empty) {
    const std::uint64_t open_sides = columns_of(empty & empty >> 1);
    for (std::uint64_t walls = ~open_sides & Field::bottom_row >> 1; walls != 0; walls &= walls - 1) {
        if (std::popcount(empty & (walls ^ (walls - 1)) * right_column) % int{cells_per_piece} != 0) return true;
    }
    return false;
}

// Some queues of a batch. Most of the search is for the last few, so only the words that are not 0 are touched.
class Batch {
public:
    using Words = std::array<std::uint64_t, queues_in_batch / 64>;

    Batch(const Words& words, std::size_t count) : words_{words}, in_use_{(1U << count) - 1} {}

    // Those of `some` that keep(word's index, word) leaves.
    template <typename Keep>
    Batch(const Batch& some, const Keep& keep) {  // NOLINT(*-member-init)
        for (unsigned left = some.in_use_; left != 0; left &= left - 1) {
            const auto index = static_cast<unsigned>(std::countr_zero(left));
            words_[index] = keep(index, some.words_[index]);
            in_use_ |= (words_[index] != 0 ? 1U : 0U) << index;
        }
    }

    [[nodiscard]] bool empty() const { return in_use_ == 0; }

private:
    Words words_;
    unsigned in_use_ = 0;
};

// A depth-first search that takes a batch of queues along, and drops each as soon as it is won. The graph of fields
// grows as it is needed, and serves the later batches, with the moves that last won something first.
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
        if (bytes() > budget_.memory / 4) {
            numbers_ = {};
            nodes_ = {};
            targets_ = {};
        }
        const Supply supply{queues, length, task_.play.hold, budget_};
        supply_ = &supply;
        open_ = {};
        for (std::size_t queue = 0; queue < queues.size(); ++queue) open_[queue / 64] |= std::uint64_t{1} << queue % 64;
        const Batch::Words all = open_;
        tried_.clear();
        tried_batches_.clear();
        visit(node_of(settled(task_.filled)), 0, 0, {all, won.size()});
        for (std::size_t word = 0; word < won.size(); ++word) won[word] = all[word] & ~open_[word];
    }

private:
    static constexpr std::uint32_t not_listed = ~0U;
    static constexpr std::uint32_t no_targets = ~1U;
    static constexpr std::uint32_t end_of_list = ~0U;

    struct Node {
        std::uint64_t field;
        // Where each piece's targets start.
        PerPiece<std::uint32_t> lists;
    };

    [[nodiscard]] std::size_t bytes() const {
        return nodes_.capacity() * sizeof(Node) + targets_.capacity() * sizeof(std::uint32_t) +
               (numbers_.bucket_count() + tried_.bucket_count()) * 24 +
               tried_batches_.capacity() * sizeof(Batch::Words);
    }

    // With the full rows at the bottom.
    [[nodiscard]] std::uint64_t settled(std::uint64_t field) const {
        const Remains remains{field, task_.lines};
        return remains.cells << Field::width * remains.rows_cleared |
               Field::with_full_rows(remains.rows_cleared).hash();
    }

    std::uint32_t node_of(std::uint64_t field) {
        const auto [entry, is_new] = numbers_.try_emplace(field, static_cast<std::uint32_t>(nodes_.size()));
        if (is_new) nodes_.emplace_back(Node{field, {}}).lists.fill(not_listed);
        return entry->second;
    }

    void list_targets(std::uint32_t node, Piece piece) {
        const std::uint64_t field = nodes_[node].field;
        const TallPlacements& placements = placements_[id(piece)];
        const auto positions = task_.play.movement.may_soft_drop(piece) ? placements.positions(TallWord{field})
                                                                        : placements.hard_drops(field);
        const auto first = static_cast<std::uint32_t>(targets_.size());
        for (unsigned facing = 0; facing < orientation_count; ++facing) {
            for (auto left = static_cast<std::uint64_t>(positions[facing]); left != 0; left &= left - 1) {
                const std::uint64_t target = settled(field | placements.cells_of(facing) << std::countr_zero(left));
                const bool may_clear = tiling_ != nullptr
                                           ? tiling_->passes(Field{target})
                                           : !has_unfillable_side(Field::with_full_rows(task_.lines).hash() & ~target);
                if (may_clear) targets_.push_back(node_of(target));
            }
        }
        nodes_[node].lists[id(piece)] = targets_.size() == first ? no_targets : first;
        if (targets_.size() > first) targets_.push_back(end_of_list);
    }

    // Leaves out the queues that have been here before with the same pieces, and so with the same one in hold.
    Batch new_among(const Batch& queues, std::uint32_t node, Counts counts) {
        std::uint64_t key = node;
        for (const Piece piece : all_pieces) key = key << 4 | count_of(piece, counts);
        const auto [entry, is_new] = tried_.try_emplace(key, static_cast<std::uint32_t>(tried_batches_.size()));
        Batch::Words& tried = is_new ? tried_batches_.emplace_back() : tried_batches_[entry->second];
        return {queues, [&](unsigned index, std::uint64_t word) {
                    return word & ~std::exchange(tried[index], tried[index] | word);
                }};
    }

    // Returns whether it won any.
    bool visit(std::uint32_t node, unsigned placed, Counts counts, const Batch& arriving) {
        if (++visits_ % 4096 == 0) {
            budget_.check();
            budget_.require_memory(2 * bytes(), "the search");  // as a table grows, its old one is there too
        }
        // Near the end, searching again costs less than remembering.
        const Batch& queues = placed + 3 < pieces_ ? new_among(arriving, node, counts) : arriving;
        if (queues.empty()) return false;
        bool has_won = false;
        for (const Piece piece : all_pieces) {
            const std::uint64_t* allowed = supply_->of(piece, placed, counts);
            if (allowed == nullptr || nodes_[node].lists[id(piece)] == no_targets) continue;
            const Batch going{queues,
                              [&](unsigned index, std::uint64_t word) { return word & allowed[index] & open_[index]; }};
            if (!going.empty()) has_won |= place(node, piece, placed + 1, counts + one(piece), going);
        }
        return has_won;
    }

    bool place(std::uint32_t node, Piece piece, unsigned placed, Counts counts, const Batch& going) {
        if (nodes_[node].lists[id(piece)] == not_listed) list_targets(node, piece);
        const std::uint32_t first = nodes_[node].lists[id(piece)];
        if (first == no_targets) return false;
        if (placed == pieces_) {
            static_cast<void>(Batch{going, [&](unsigned index, std::uint64_t word) { return open_[index] &= ~word; }});
            return true;
        }
        bool has_won = false;
        for (std::uint32_t index = first; targets_[index] != end_of_list; ++index) {
            __builtin_prefetch(&nodes_[targets_[index]]);
        }
        for (std::uint32_t index = first; targets_[index] != end_of_list; ++index) {
            if (!visit(targets_[index], placed, counts, going)) continue;
            has_won = true;
            std::rotate(&targets_[first], &targets_[index], &targets_[index + 1]);
            if (Batch{going, [&](unsigned word, std::uint64_t queues) { return queues & open_[word]; }}.empty()) break;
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
    Batch::Words open_{};
    tsl::robin_map<std::uint64_t, std::uint32_t, FieldHash> tried_;
    std::vector<Batch::Words> tried_batches_;
    std::size_t visits_ = 0;
};

}  // namespace

QueueSet winnable_queues(const Task& task, const Queues& queues, const Budget& budget, const Progress& progress,
                         PercentMethod method) {
    const bool is_small = task.pieces() <= most_pieces_for_tilings;
    if (method == PercentMethod::tilings || (method == PercentMethod::fastest && is_small) ||
        task.play.movement.must_spin(Piece::T)) {
        return won_by_solutions(task, queues, budget);
    }
    const auto tiling = task.lines == Field::height ? std::make_unique<TilingTest>() : nullptr;
    Budget rest = budget;
    rest.memory -= std::min(rest.memory, queues.all.size() * sizeof(Queue));
    Workers workers{budget};
    std::vector<std::unique_ptr<Descent>> descents(workers.count());
    QueueSet won{queues.all.size()};
    const std::span<std::uint64_t> words = won.words();
    const std::size_t batches = parts_of(queues.all.size(), queues_in_batch);
    std::atomic<std::size_t> done = 0;
    workers.for_each(batches, [&](std::size_t batch, unsigned worker) {
        if (!descents[worker]) {
            descents[worker] = std::make_unique<Descent>(task, tiling.get(), rest.share(workers.count()));
        }
        descents[worker]->run(part_of(queues.all, batch, queues_in_batch), queues.length,
                              part_of(words, batch, queues_in_batch / 64));
        ++done;
        if (worker == 0) progress("searching", done, batches);
    });
    return won;
}

}  // namespace unvex::pc
