#include <unvex/stones/swarm.hpp>

#include <algorithm>
#include <bit>
#include <deque>
#include <limits>

#include <unvex/stones/atlas.hpp>

namespace unvex::stones {
namespace {

// A block is two registers wide, the most that one shuffle can read.
constexpr unsigned halves = 2;
constexpr unsigned no_one = ~0U;
constexpr unsigned blocks_per_check = 256;

// How many numbers ahead a move is tested for a dead end.
constexpr unsigned foresight = 3;

template <typename Lane, std::size_t Bytes>
class LaneSwarm final : public Swarm {
public:
    LaneSwarm(bool pruning, BestSink sink, const Budget& budget)
        : pruning_{pruning}, sink_{std::move(sink)}, budget_{budget} {}

    void reset(unsigned floor, unsigned ceiling) override {
        if (!finished_ || outgrown_) {
            blocks_.clear();
            bytes_ = 0;
        }
        atlas_.clear();
        visits_.clear();
        best_ = floor;
        ceiling_ = ceiling;
        outgrown_ = false;
    }

    void add(const Board& position, unsigned spare_ones) override {
        finished_ = false;
        Block& block = block_for(position.score() + 1, spare_ones);
        const auto put = [&](Cell cell, unsigned number) {
            const unsigned slot = atlas_.slot_of(cell);
            atlas_.explore(slot);
            make_room(block);
            const auto lane_of = [&](unsigned place) -> Lane& { return use(block, place).lanes[block.boards]; };
            lane_of(slot) = static_cast<Lane>(stone + number);
            for (const unsigned neighbour : atlas_.neighbours(slot)) {
                Lane& sum = lane_of(neighbour);
                if (sum < stone) sum = static_cast<Lane>(std::min<unsigned>(sum + number, dead));
            }
        };
        for (const Cell one : position.ones) put(one, 1);
        for (unsigned index = 0; index < position.path.size(); ++index) put(position.path[index], index + 2);
        if (++block.boards == capacity) expand(block);
    }

    void set_gate(Gate gate) override { gate_ = std::move(gate); }

    bool finish() override {
        for (std::size_t number = 0; number < blocks_.size(); ++number) {
            for (Block& block : blocks_[number]) {
                if (block.boards > 0) expand(block);
            }
        }
        finished_ = true;
        return !outgrown_;
    }

    [[nodiscard]] std::span<const std::uint64_t> visits() const override { return visits_; }

private:
    // A lane holds an empty cell's sum, up to `dead`, or else `stone` plus the number on the cell.
    static constexpr Lane dead = std::numeric_limits<Lane>::max() / 2;
    static constexpr Lane stone = dead + 1;
    static constexpr unsigned width = Bytes / sizeof(Lane);
    static constexpr unsigned capacity = halves * width;

    using Register = Vector<Lane, Bytes>;
    using Test = decltype(Register{} == Register{});
    // A bit for the first byte of each lane.
    using Mask = std::array<std::uint64_t, halves>;

    // One cell of a block's boards.
    struct alignas(Bytes) Row {
        std::array<Lane, capacity> lanes;

        [[nodiscard]] Register half(unsigned index) const { return load<Register>(&lanes[index * width]); }
        void set_half(unsigned index, const Register& values) { store(&lanes[index * width], values); }
    };

    struct Move {
        unsigned slot;
        unsigned new_one;
        Mask boards;
        // The children of this move and those before it.
        unsigned end = 0;
    };

    // Lanes that hold no board, and rows that are not in use, are 0.
    struct Block {
        unsigned next_number;
        unsigned spare_ones;
        unsigned boards = 0;
        std::vector<Row> rows{};
        std::vector<std::uint64_t> in_use{};
        // While it is expanded: the rows that are not 0, and the moves.
        std::vector<unsigned> live{};
        std::vector<Move> plain_moves{};
        std::vector<Move> moves_with_one{};
        std::vector<Lane> parents{};
    };

    static Register all(unsigned value) {
        Register lanes;
        fill_lanes(lanes, static_cast<Lane>(value));
        return lanes;
    }

    static Register least(const Register& one, const Register& other) { return one < other ? one : other; }
    static Register greatest(const Register& one, const Register& other) { return one > other ? one : other; }

    static std::uint64_t bits_of(const Test& test) {
        const std::uint64_t bits = top_bits<Bytes>(load<Vector<std::int8_t, Bytes>>(&test));
        return sizeof(Lane) == 1 ? bits : bits & 0x5555'5555'5555'5555;
    }

    static Row& use(Block& block, unsigned slot) {
        block.in_use[slot / 64] |= std::uint64_t{1} << slot % 64;
        return block.rows[slot];
    }

    Block& block_for(unsigned next_number, unsigned spare_ones) {
        if (blocks_.size() <= next_number) blocks_.resize(next_number + 1);
        std::deque<Block>& blocks = blocks_[next_number];
        while (blocks.size() <= spare_ones) blocks.push_back({next_number, static_cast<unsigned>(blocks.size())});
        return blocks[spare_ones];
    }

    void make_room(Block& block) {
        if (block.rows.size() < atlas_.size()) [[unlikely]] {
            grow(block);
        }
    }

    // The lists of a block take about as much as its rows.
    [[gnu::noinline]] void grow(Block& block) {
        block.in_use.resize(std::max<std::size_t>(block.in_use.size(), atlas_.size() / 64 + 1));
        bytes_ += (64 * block.in_use.size() - block.rows.size()) * sizeof(Row);
        budget_.require_memory(2 * bytes_, "the search");
        block.rows.reserve(64 * block.in_use.size());
        block.rows.resize(64 * block.in_use.size());
    }

    // Lists the live rows, and those that have a sum from `lowest` up to but not including `lowest + span`.
    void survey(Block& block, unsigned lowest, unsigned span) {
        block.live.resize(block.rows.size());
        nearby_.resize(block.rows.size());
        unsigned* live = block.live.data();
        unsigned* nearby = nearby_.data();
        const Row* rows = block.rows.data();
        for (unsigned word = 0; word < block.in_use.size(); ++word) {
            std::uint64_t in_use = 0;
            for (std::uint64_t bits = block.in_use[word]; bits != 0; bits &= bits - 1) {
                const unsigned slot = 64 * word + static_cast<unsigned>(std::countr_zero(bits));
                const Register low = rows[slot].half(0);
                const Register high = rows[slot].half(1);
                const bool is_live = bits_of((low | high) != 0) != 0;
                *live = *nearby = slot;
                live += is_live ? 1 : 0;
                in_use |= is_live ? bits & -bits : 0;
                nearby += bits_of(least(low - all(lowest), high - all(lowest)) < all(span)) != 0 ? 1 : 0;
            }
            block.in_use[word] = in_use;
        }
        block.live.resize(static_cast<std::size_t>(live - block.live.data()));
        nearby_.resize(static_cast<std::size_t>(nearby - nearby_.data()));
        for (const unsigned slot : nearby_) atlas_.explore(slot);
        make_room(block);
    }

    // The least sum, not 0, on a cell next to this one, less 1.
    [[nodiscard]] Register least_beside(const Block& block, unsigned slot, unsigned half) const {
        Register result = all(dead);
#pragma GCC unroll 8
        for (const unsigned neighbour : atlas_.neighbours(slot)) {
            result = least(result, block.rows[neighbour].half(half) - 1);
        }
        return result;
    }

    // Leaves out a move after which the line must end within `foresight` numbers.
    //
    // Sound: let g be the first number after k that no cell waits for. Sums only rise, so g needs a cell whose sum a
    // number from k to g - 1 will raise. The first sum to be raised to g or less is s + j, where j goes on a cell that
    // waits for it now, and s is now beside that cell. An s of 0 gives a sum that is already past, until a second
    // number makes it more than 2k. So if no such pair has s + j <= g, the line ends before g.
    void find_promising_moves(Block& block) {
        const unsigned number = block.next_number;
        std::array<Register, halves> awaited{};
        std::array<Register, halves> raised{all(dead), all(dead)};
        for (const unsigned slot : nearby_) {
            const std::array ahead{block.rows[slot].half(0) - all(number + 1),
                                   block.rows[slot].half(1) - all(number + 1)};
#pragma GCC unroll 2
            for (unsigned half = 0; half < halves; ++half) {
                const Register offset = least(ahead[half], all(foresight));
                awaited[half] |= permute(bit_of_offset, offset);
                raised[half] = offset < foresight ? least(raised[half], offset + least_beside(block, slot, half) + 1)
                                                  : raised[half];
            }
        }
        // From here on, these count from the number after this one.
        std::array<Register, halves> gap{};
        for (unsigned half = 0; half < halves; ++half) {
            gap[half] = all(dead);
            for (unsigned offset = foresight; offset-- > 0;) {
                gap[half] = (awaited[half] & all(1U << offset)) == 0 ? all(offset) : gap[half];
            }
            gap[half] = raised[half] <= gap[half] ? all(dead) : gap[half];
        }
        find_moves(block, [&](unsigned slot, unsigned half) { return least_beside(block, slot, half) <= gap[half]; });
    }

    template <typename Promising>
    void find_moves(Block& block, const Promising& promising) {
        block.plain_moves.resize(nearby_.size());
        Move* move = block.plain_moves.data();
        for (const unsigned slot : nearby_) {
            const Row& row = block.rows[slot];
            const Mask waiting{bits_of(row.half(0) == all(block.next_number)),
                               bits_of(row.half(1) == all(block.next_number))};
            *move = {
                slot, no_one, {waiting[0] & bits_of(promising(slot, 0)), waiting[1] & bits_of(promising(slot, 1))}};
            move += (move->boards[0] | move->boards[1]) != 0 ? 1 : 0;
        }
        block.plain_moves.resize(static_cast<std::size_t>(move - block.plain_moves.data()));
    }

    [[nodiscard]] Mask boards_through_gate(const Block& block) const {
        if (!gate_.least_promise) return {~std::uint64_t{0}, ~std::uint64_t{0}};
        const Register lowest = all(block.next_number);
        const Register span = all(std::min(gate_.horizon, dead - std::min<unsigned>(dead, block.next_number)));
        std::array<Register, halves> promise{};
        for (const unsigned slot : block.live) {
#pragma GCC unroll 2
            for (unsigned half = 0; half < halves; ++half) {
                promise[half] = block.rows[slot].half(half) - lowest < span ? promise[half] + 1 : promise[half];
            }
        }
        std::array<std::uint8_t, capacity> promises{};
        for (unsigned half = 0; half < halves; ++half) {
            store(&promises[std::size_t{half} * width],
                  __builtin_convertvector(promise[half], Vector<std::uint8_t, width>));
        }
        const Register needed =
            all(std::min<unsigned>(dead, gate_.least_promise(block.spare_ones, block.next_number - 1,
                                                             std::span{promises}.first(block.boards))));
        return {bits_of(promise[0] >= needed), bits_of(promise[1] >= needed)};
    }

    // Sound: a one lies there from the start, so it would have changed the sum of any earlier number beside it.
    void find_moves_with_one(Block& block, const Mask& allowed) {
        if (allowed == Mask{}) return;
        for (const unsigned slot : nearby_) {
            const Mask one_short{allowed[0] & bits_of(block.rows[slot].half(0) == all(block.next_number - 1)),
                                 allowed[1] & bits_of(block.rows[slot].half(1) == all(block.next_number - 1))};
            if ((one_short[0] | one_short[1]) == 0) continue;
            for (const unsigned one : Atlas::Neighbours{atlas_.neighbours(slot)}) {
                atlas_.explore(one);
                make_room(block);
                Move move{slot, one, one_short};
                for (unsigned half = 0; half < halves; ++half) {
                    Register highest{};
                    for (const unsigned neighbour : atlas_.neighbours(one)) {
                        highest = greatest(highest, block.rows[neighbour].half(half));
                    }
                    move.boards[half] &=
                        bits_of(highest <= all(stone + 1)) & bits_of(block.rows[one].half(half) < stone);
                }
                if ((move.boards[0] | move.boards[1]) != 0) block.moves_with_one.push_back(move);
            }
        }
    }

    void find_all_moves(Block& block) {
        const unsigned number = block.next_number;
        const bool prunes = pruning_ && block.spare_ones == 0 && number >= foresight && number + foresight <= best_;
        const unsigned lowest = block.spare_ones > 0 ? number - 1 : number;
        survey(block, lowest, (prunes ? number + foresight : number) + 1 - lowest);
        block.moves_with_one.clear();
        if (prunes) return find_promising_moves(block);
        find_moves(block, [](unsigned, unsigned) { return ~Test{}; });
        if (block.spare_ones > 0) find_moves_with_one(block, boards_through_gate(block));
    }

    void put(Block& block, unsigned half, unsigned slot, const Register& number) {
#pragma GCC unroll 8
        for (const unsigned neighbour : Atlas::Neighbours{atlas_.neighbours(slot)}) {
            Row& row = use(block, neighbour);
            row.set_half(half, greatest(row.half(half), least(row.half(half) + number, all(dead))));
        }
        Row& row = use(block, slot);
        row.set_half(half, number != 0 ? number + stone : row.half(half));
    }

    // Lists the parent of each child, move after move. A byte of a mask at a time, since a loop over bits mispredicts.
    static void list_children(std::span<Move> moves, std::vector<Lane>& parents) {
        using Eight = Vector<Lane, 8 * sizeof(Lane)>;
        static constexpr auto lanes_of_byte = [] {
            std::array<std::array<Lane, 8>, 256> table{};
            for (unsigned byte = 0; byte < table.size(); ++byte) {
                for (unsigned bits = byte, count = 0; bits != 0; bits &= bits - 1) {
                    table[byte][count++] =
                        static_cast<Lane>(static_cast<unsigned>(std::countr_zero(bits)) / sizeof(Lane));
                }
            }
            return table;
        }();
        // With a register's room before the list and after it.
        if (parents.size() < (moves.size() + 1) * capacity) parents.resize((moves.size() + 1) * capacity);
        Lane* const first = parents.data() + width;
        Lane* next = first;
        for (Move& move : moves) {
#pragma GCC unroll 16
            for (unsigned index = 0; index < halves * Bytes / 8; ++index) {
                const auto byte =
                    static_cast<std::uint8_t>(move.boards[index / (Bytes / 8)] >> index % (Bytes / 8) * 8);
                store(next, load<Eight>(&lanes_of_byte[byte]) + static_cast<Lane>(8 / sizeof(Lane) * index));
                next += std::popcount(byte);
            }
            move.end = static_cast<unsigned>(next - first);
        }
    }

    // Copies children from number `copied` on, until one half of their block is full. Drops the moves that are done.
    void copy_children(const Block& parent, std::span<Move>& moves, unsigned& copied, Block& block) {
        const unsigned half = block.boards / width;
        const unsigned first_lane = block.boards % width;
        const unsigned count = std::min(width - first_lane, moves.back().end - copied);
        make_room(block);
        for (std::size_t word = 0; word < parent.in_use.size() && word < block.in_use.size(); ++word) {
            block.in_use[word] |= parent.in_use[word];
        }
        const auto order = load<Register>(&parent.parents[width + copied - first_lane]);
        const Test filled = lane_numbers - all(first_lane) < all(count);
        const Row* from = parent.rows.data();
        Row* to = block.rows.data();
        for (const unsigned slot : parent.live) {
            to[slot].set_half(half,
                              filled ? permute(from[slot].half(0), from[slot].half(1), order) : to[slot].half(half));
        }

        const Register number = all(parent.next_number);
        for (unsigned done = 0; done < count;) {
            const Move& move = moves.front();
            const unsigned end = std::min(move.end - copied, count);
            const Test lanes = lane_numbers - all(first_lane + done) < all(end - done);
            if (move.new_one != no_one) put(block, half, move.new_one, lanes ? Register{} + 1 : Register{});
            put(block, half, move.slot, lanes ? number : Register{});
            moves = moves.subspan(move.end - copied <= count ? 1 : 0);
            done = end;
        }
        block.boards += count;
        copied += count;
    }

    void report(const Block& block, unsigned boards) const {
        Board board{{}, std::vector<Cell>(block.next_number - 2)};
        for (unsigned lane = 0; lane < boards; ++lane) {
            board.ones.clear();
            for (const unsigned slot : block.live) {
                const unsigned value = block.rows[slot].lanes[lane];
                if (value == stone + 1U) board.ones.push_back(atlas_.cell_of(slot));
                if (value > stone + 1U) board.path[value - stone - 2] = atlas_.cell_of(slot);
            }
            sink_(board);
        }
    }

    template <typename Kernel>
    static void run(const Kernel& kernel) {
        compiled_for<Bytes>([&](auto) { kernel(); });
    }

    void expand(Block& block) {
        if (++blocks_expanded_ % blocks_per_check == 0) budget_.check();
        const unsigned score = block.next_number - 1;
        if (visits_.size() <= score) visits_.resize(score + 1);
        visits_[score] += block.boards;
        best_ = std::max(best_, score);
        run([&] { find_all_moves(block); });
        if (block.next_number >= dead) {
            outgrown_ = true;
        } else if (score == ceiling_ || (block.plain_moves.empty() && block.moves_with_one.empty())) {
            if (score == best_) report(block, score == ceiling_ ? 1 : block.boards);
        } else {
            play(block, block.plain_moves, block.spare_ones);
            play(block, block.moves_with_one, block.spare_ones - 1);
        }
        run([&] {
            for (const unsigned slot : block.live) {
                for (unsigned half = 0; half < halves; ++half) block.rows[slot].set_half(half, Register{});
            }
        });
        std::ranges::fill(block.in_use, 0);
        block.boards = 0;
    }

    void play(Block& parent, std::span<Move> moves, unsigned spare_ones) {
        if (moves.empty()) return;
        Block& block = block_for(parent.next_number + 1, spare_ones);
        for (unsigned copied = 0; !moves.empty() && !outgrown_;) {
            run([&] {
                if (copied == 0) list_children(moves, parent.parents);
                copy_children(parent, moves, copied, block);
            });
            if (block.boards == capacity) expand(block);
        }
    }

    template <typename Of>
    static constexpr Register register_of(const Of& of_lane) {
        return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            return Register{static_cast<Lane>(of_lane(Index))...};
        }(std::make_index_sequence<width>{});
    }

    static constexpr Register lane_numbers = register_of([](std::size_t lane) { return lane; });
    static constexpr Register bit_of_offset =
        register_of([](std::size_t lane) { return lane < foresight ? 1U << lane : 0; });

    bool pruning_;
    BestSink sink_;
    const Budget& budget_;
    Atlas atlas_;
    // By the next number, and the spare ones.
    std::deque<std::deque<Block>> blocks_;
    std::size_t bytes_ = 0;
    bool finished_ = true;
    Gate gate_{};
    std::vector<unsigned> nearby_;
    std::vector<std::uint64_t> visits_;
    unsigned best_ = 0;
    unsigned ceiling_ = 0;
    bool outgrown_ = false;
    std::uint64_t blocks_expanded_ = 0;
};

}  // namespace

std::unique_ptr<Swarm> Swarm::make(Lanes lanes, bool pruning, BestSink sink, const Budget& budget) {
    const auto make_for = [&]<std::size_t Bytes>(RegisterWidth<Bytes>) -> std::unique_ptr<Swarm> {
        if (lanes == Lanes::narrow) {
            return std::make_unique<LaneSwarm<std::uint8_t, Bytes>>(pruning, std::move(sink), budget);
        }
        return std::make_unique<LaneSwarm<std::uint16_t, Bytes>>(pruning, std::move(sink), budget);
    };
    return with_register_width(budget.instructions, make_for);
}

}  // namespace unvex::stones
