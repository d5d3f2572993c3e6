#include <unvex/pc/solver/groups.hpp>

#include <algorithm>
#include <memory>
#include <mutex>

namespace unvex::pc {
namespace {

std::size_t find_or_add(std::vector<Group>& groups, Piece hold, Bag bag) {
    const std::size_t found = find_group(groups, hold, bag);
    if (found == groups.size()) groups.push_back({.hold = hold, .bag = bag, .turns = {}, .words = {}});
    return found;
}

// One thread's means to collect the classes of a group. The bitmap is all zeros between groups.
class Collector {
public:
    explicit Collector(std::span<std::byte> memory)
        : bitmap_{static_cast<std::uint64_t*>(static_cast<void*>(memory.data())),
                  memory.size() / sizeof(std::uint64_t)} {
        std::ranges::fill(bitmap_, 0);
    }

    void add_targets(std::span<const ClassWord> sources, PieceMoves moves) {
        std::uint64_t* const bitmap = bitmap_.data();
        while (!sources.empty()) {
            sources = sources.subspan(chunk_.fill(sources));
            moves_.gather(chunk_, moves);
            const Targets targets = moves_.targets();
            for (std::size_t move = 0; move < targets.count; ++move) {
                bitmap[targets[move] / ClassWord::classes] |= std::uint64_t{1} << targets[move] % ClassWord::classes;
            }
        }
    }

    [[nodiscard]] std::size_t words_in_use() const {
        return bitmap_.size() - static_cast<std::size_t>(std::ranges::count(bitmap_, 0U));
    }

    // `room` has a spare word at its end, which is left with no members. Returns the number of classes.
    std::size_t move_into(std::span<ClassWord> room) {
        constexpr std::size_t words_per_line = Arena::alignment / sizeof(std::uint64_t);
        std::size_t used = 0;
        std::size_t classes = 0;
        for (std::size_t line = 0; line < bitmap_.size(); line += words_per_line) {
            std::uint64_t any = 0;
            for (std::size_t word = 0; word < words_per_line; ++word) any |= bitmap_[line + word];
            if (any == 0) continue;
            for (std::size_t word = line; word < line + words_per_line; ++word) {
                const ClassWord found{std::exchange(bitmap_[word], 0), static_cast<std::uint32_t>(word), 0};
                room[used] = found;
                used += found.bits != 0 ? 1 : 0;
                classes += found.size();
            }
        }
        room[used] = {};
        return classes;
    }

private:
    std::span<std::uint64_t> bitmap_;
    Chunk chunk_;
    ChunkMoves moves_;
};

std::span<ClassWord> allocate_words(std::size_t count, Arena& arena, const Budget& budget) {
    return {static_cast<ClassWord*>(static_cast<void*>(arena.allocate(count * sizeof(ClassWord), budget).data())),
            count};
}

void collect(Collector& collector, std::size_t child, const std::vector<Group>& parents, unsigned parent_layer,
             const Table& table) {
    for (const Group& parent : parents) {
        for (const Group::Turn& turn : parent.turns) {
            if (turn.after_placing_active == child) {
                collector.add_targets(parent.words, table.moves(parent_layer, turn.active));
            } else if (turn.after_placing_hold == child) {
                collector.add_targets(parent.words, table.moves(parent_layer, parent.hold));
            }
        }
    }
}

}  // namespace

std::size_t find_group(const std::vector<Group>& groups, Piece hold, Bag bag) {
    const auto found =
        std::ranges::find_if(groups, [&](const Group& group) { return group.hold == hold && group.bag == bag; });
    return static_cast<std::size_t>(found - groups.begin());
}

std::vector<std::size_t> Group::children() const {
    std::vector<std::size_t> all;
    for (const Turn& turn : turns) {
        for (const std::size_t child : {turn.after_placing_hold, turn.after_placing_active}) {
            if (std::ranges::find(all, child) == all.end()) all.push_back(child);
        }
    }
    return all;
}

GroupLayers plan_groups(const Game& game) {
    GroupLayers groups;
    const Position start = game.start();
    find_or_add(groups[start.layer()], start.hold(), start.bag());
    for (unsigned layer = start.layer(); layer < leaf_layer(game); ++layer) {
        std::vector<Group>& next = groups[layer + 1];
        const bool hidden = layer + 1 >= game.first_hidden_slot();
        for (Group& group : groups[layer]) {
            for (const Piece active : hidden ? PieceSet{group.bag} : PieceSet{start.queue()[layer + 1]}) {
                const Bag bag = hidden ? group.bag.after_drawing(active) : group.bag;
                group.turns.push_back({active, find_or_add(next, group.hold, bag), find_or_add(next, active, bag)});
            }
            for (const std::size_t child : group.children()) ++next[child].parents;
        }
    }
    return groups;
}

void reach_classes(GroupLayers& groups, const Game& game, const Table& table, Arena& arena, Workers& workers) {
    const Position start = game.start();
    const Budget& budget = workers.budget();
    Group& root = groups[start.layer()].front();
    root.words = allocate_words(1, arena, budget);
    root.words[0] = {std::uint64_t{1} << start.class_id() % ClassWord::classes, start.class_id() / ClassWord::classes,
                     0};
    root.size = 1;

    std::mutex arena_turn;
    for (unsigned layer = start.layer() + 1; layer < leaf_layer(game); ++layer) {
        const std::size_t bitmap_bytes =
            parts_of(table.summary().classes[layer], ClassWord::classes) * sizeof(std::uint64_t);
        std::vector<std::span<std::byte>> bitmaps(workers.count());
        std::vector<std::unique_ptr<Collector>> collectors(workers.count());
        const auto reach_group = [&](std::size_t child, unsigned worker) {
            if (!collectors[worker]) {
                const std::scoped_lock lock{arena_turn};
                bitmaps[worker] = arena.allocate(bitmap_bytes, budget);
                collectors[worker] = std::make_unique<Collector>(bitmaps[worker]);
            }
            Collector& collector = *collectors[worker];
            Group& group = groups[layer][child];
            std::size_t used = 0;
            vectorised(budget.instructions, [&](auto) {
                collect(collector, child, groups[layer - 1], layer - 1, table);
                used = collector.words_in_use();
            });
            std::unique_lock lock{arena_turn};
            const std::span<ClassWord> room = allocate_words(used + 1, arena, budget);
            lock.unlock();
            vectorised(budget.instructions, [&](auto) { group.size = collector.move_into(room); });
            group.words = room.first(used);
        };
        std::size_t parent_states = 0;
        for (const Group& parent : groups[layer - 1]) parent_states += parent.size;
        constexpr std::size_t states_worth_sharing = 20'000;
        if (parent_states >= states_worth_sharing) {
            workers.for_each(groups[layer].size(), reach_group);
        } else {
            for (std::size_t child = 0; child < groups[layer].size(); ++child) reach_group(child, 0);
        }
        for (const std::span<std::byte> bitmap : bitmaps) arena.release(bitmap);
    }
}

}  // namespace unvex::pc
