#include <unvex/pc/solver/reach.hpp>

#include <algorithm>
#include <memory>
#include <mutex>

namespace unvex::pc {
namespace {

// One thread's means to collect a set of classes. The bitmap is all zeros between sets.
class Collector {
public:
    explicit Collector(std::span<std::byte> memory) : memory_{memory}, bitmap_{elements_of<std::uint64_t>(memory)} {
        std::ranges::fill(bitmap_, 0);
    }

    [[nodiscard]] std::span<std::byte> memory() const { return memory_; }

    void add(std::span<const ClassWord> classes) {
        for (const ClassWord word : classes) bitmap_[word.index] |= word.bits;
    }

    void add_targets(std::span<const ClassWord> sources, PieceMoves moves) {
        std::uint64_t* const bitmap = bitmap_.data();
        while (!sources.empty()) {
            sources = sources.subspan(chunk_.fill(sources));
            moves_.gather(chunk_, moves);
            const Targets targets = moves_.targets();
            for (std::size_t move = 0; move < targets.count; ++move) {
                const ClassId target = targets[move];
                bitmap[target / ClassWord::classes] |= std::uint64_t{1} << target % ClassWord::classes;
            }
        }
    }

    // Empties the bitmap into a list, which lasts until the next call and ends in a word with no members.
    [[nodiscard]] std::span<const ClassWord> take() {
        constexpr std::size_t words_per_line = Arena::alignment / sizeof(std::uint64_t);
        std::size_t used = 0;
        for (std::size_t line = 0; line < bitmap_.size(); line += words_per_line) {
            if (!any_bit(load<std::array<std::uint64_t, words_per_line>>(&bitmap_[line]))) continue;
            for (std::size_t word = line; word < line + words_per_line; ++word) {
                const ClassWord found{std::exchange(bitmap_[word], 0), static_cast<std::uint32_t>(word), 0};
                words_[used] = found;
                used += found.bits != 0 ? 1 : 0;
            }
        }
        words_[used] = {};
        return std::span{words_}.first(used + 1);
    }

private:
    std::span<std::byte> memory_;
    std::span<std::uint64_t> bitmap_;
    Chunk chunk_;
    ChunkMoves moves_;
    std::array<ClassWord, class_mask / ClassWord::classes + 2> words_;
};

// Finds the classes of one layer's groups from those of the layer above.
class LayerReacher {
public:
    LayerReacher(unsigned parent_layer, const std::vector<Group>& parents, const Table& table, Arena& arena,
                 Workers& workers)
        : parent_layer_{parent_layer},
          parents_{parents},
          table_{table},
          arena_{arena},
          workers_{workers},
          collectors_(workers.count()) {}

    void fill(std::vector<Group>& groups) {
        // Placing the held piece leads to the same classes whichever piece is active, so that is done once a bag.
        std::vector<Bag> bags;
        for (const Group& parent : parents_) {
            if (std::ranges::find(bags, parent.bag) == bags.end()) bags.push_back(parent.bag);
        }
        std::array<std::span<ClassWord>, PieceSet::possible_sets> after_hold;
        for_each(bags.size(), [&](std::size_t index, Collector& collector) {
            for (const Group& parent : parents_) {
                if (parent.bag == bags[index]) add_targets(collector, parent, parent.hold);
            }
            after_hold[bags[index].bits()] = keep(collector);
        });
        for_each(groups.size(), [&](std::size_t child, Collector& collector) {
            std::span<const ClassWord> by_hold;
            for (const Group& parent : parents_) {
                for (const Group::Turn& turn : parent.turns) {
                    if (turn.after_placing_hold == child) {
                        by_hold = after_hold[parent.bag.bits()];
                    } else if (turn.after_placing_active == child) {
                        add_targets(collector, parent, turn.active);
                    }
                }
            }
            collector.add(by_hold);
            const std::span<ClassWord> words = keep(collector);
            groups[child].words = words.first(words.size() - 1);
        });
        for (const Bag bag : bags) arena_.release(std::as_writable_bytes(after_hold[bag.bits()]));
        for (const std::unique_ptr<Collector>& collector : collectors_) {
            if (collector) arena_.release(collector->memory());
        }
    }

private:
    void for_each(std::size_t sets, const std::function<void(std::size_t, Collector&)>& collect) {
        const auto run = [&](std::size_t set, unsigned worker) {
            if (!collectors_[worker]) {
                const std::size_t words = parts_of(table_.summary().classes[parent_layer_ + 1], ClassWord::classes);
                collectors_[worker] = std::make_unique<Collector>(allocate(words * sizeof(std::uint64_t)));
            }
            collect(set, *collectors_[worker]);
        };
        constexpr std::size_t words_worth_sharing = 1000;
        std::size_t parent_words = 0;
        for (const Group& parent : parents_) parent_words += parent.words.size();
        if (parent_words >= words_worth_sharing) return workers_.for_each(sets, run);
        for (std::size_t set = 0; set < sets; ++set) run(set, 0);
    }

    void add_targets(Collector& collector, const Group& parent, Piece piece) const {
        vectorised(workers_.budget().instructions,
                   [&](auto) { collector.add_targets(parent.words, table_.moves(parent_layer_, piece)); });
    }

    [[nodiscard]] std::span<ClassWord> keep(Collector& collector) {
        std::span<const ClassWord> words;
        vectorised(workers_.budget().instructions, [&](auto) { words = collector.take(); });
        const std::span<ClassWord> kept = elements_of<ClassWord>(allocate(words.size_bytes()));
        std::ranges::copy(words, kept.begin());
        return kept.first(words.size());
    }

    [[nodiscard]] std::span<std::byte> allocate(std::size_t bytes) {
        const std::scoped_lock lock{arena_turn_};
        return arena_.allocate(bytes, workers_.budget());
    }

    unsigned parent_layer_;
    const std::vector<Group>& parents_;
    const Table& table_;
    Arena& arena_;
    Workers& workers_;
    std::vector<std::unique_ptr<Collector>> collectors_;
    std::mutex arena_turn_;
};

// Each bag keeps its own best, since a sure win needs a good state for every one.
void keep_promising(std::vector<Group>& groups, std::span<const Standing> standings) {
    constexpr std::size_t kept_per_bag = 150;
    const auto standing_of_first = [&](std::uint32_t index, std::uint64_t bits) {
        return standings[index * ClassWord::classes + static_cast<unsigned>(std::countr_zero(bits))];
    };
    std::array<std::vector<Standing>, PieceSet::possible_sets> by_bag;
    for (const Group& group : groups) {
        for (const ClassWord word : group.words) {
            for (std::uint64_t rest = word.bits; rest != 0; rest &= rest - 1) {
                by_bag[group.bag.bits()].push_back(standing_of_first(word.index, rest));
            }
        }
    }
    for (std::vector<Standing>& all : by_bag) {
        if (all.size() > kept_per_bag) std::ranges::nth_element(all, all.begin() + kept_per_bag);
    }
    for (Group& group : groups) {
        const std::vector<Standing>& all = by_bag[group.bag.bits()];
        if (all.size() <= kept_per_bag) continue;
        for (ClassWord& word : group.words) {
            for (std::uint64_t rest = word.bits; rest != 0; rest &= rest - 1) {
                if (standing_of_first(word.index, rest) > all[kept_per_bag]) word.bits ^= rest & -rest;
            }
        }
        const auto emptied = std::ranges::remove(group.words, 0U, &ClassWord::bits);
        std::ranges::fill(emptied, ClassWord{});
        group.words = group.words.first(group.words.size() - emptied.size());
    }
}

}  // namespace

void reach_classes(GroupLayers& groups, const Game& game, Breadth breadth, const Table& table, Arena& arena,
                   Workers& workers) {
    const Position start = game.start();
    Group& root = groups[start.layer()].front();
    root.words = elements_of<ClassWord>(arena.allocate(sizeof(ClassWord), workers.budget())).first(1);
    root.words[0] = {std::uint64_t{1} << start.class_id() % ClassWord::classes, start.class_id() / ClassWord::classes,
                     0};
    for (unsigned layer = start.layer(); layer + 1 < leaf_layer(game); ++layer) {
        LayerReacher{layer, groups[layer], table, arena, workers}.fill(groups[layer + 1]);
        if (breadth == Breadth::promising && layer + 1 == ranked_layer) {
            keep_promising(groups[layer + 1], table.standings());
        }
        vectorised(workers.budget().instructions, [&](auto) {
            for (Group& group : groups[layer + 1]) {
                for (const ClassWord word : group.words) group.size += word.size();
            }
        });
    }
}

}  // namespace unvex::pc
