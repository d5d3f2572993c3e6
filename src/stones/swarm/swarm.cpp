#include <unvex/stones/swarm/swarm.hpp>

#include <algorithm>
#include <deque>

#include <unvex/stones/swarm/child_maker.hpp>
#include <unvex/stones/swarm/move_finder.hpp>

namespace unvex::stones {
namespace {

constexpr unsigned blocks_per_check = 256;

template <typename Lane, std::size_t Bytes>
class LaneSwarm final : public Swarm {
public:
    LaneSwarm(bool pruning, BestSink sink, const Budget& budget)
        : sink_{std::move(sink)}, ground_{budget}, finder_{ground_, pruning}, maker_{ground_} {}

    void reset(unsigned floor, unsigned ceiling) override {
        if (!finished_ || outgrown_) {
            blocks_.clear();
            ground_.bytes = 0;
        }
        ground_.atlas.clear();
        visits_.clear();
        best_ = floor;
        ceiling_ = ceiling;
        outgrown_ = false;
    }

    void add(const Board& position, unsigned spare_ones) override {
        finished_ = false;
        Block& block = block_for(position.score() + 1, spare_ones);
        const auto put = [&](Cell cell, unsigned number) {
            const unsigned slot = ground_.atlas.slot_of(cell);
            ground_.atlas.explore(slot);
            ground_.make_room(block);
            const auto lane_of = [&](unsigned place) -> Lane& { return L::use(block, place).lanes[block.boards]; };
            lane_of(slot) = static_cast<Lane>(L::stone + number);
            for (const unsigned neighbour : ground_.atlas.neighbours(slot)) {
                Lane& sum = lane_of(neighbour);
                if (sum < L::stone) sum = static_cast<Lane>(std::min<unsigned>(sum + number, L::dead));
            }
        };
        for (const Cell one : position.ones) put(one, 1);
        for (unsigned index = 0; index < position.path.size(); ++index) put(position.path[index], index + 2);
        if (++block.boards == L::capacity) expand(block);
    }

    void set_gate(Gate gate) override { finder_.set_gate(std::move(gate)); }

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
    using L = Layout<Lane, Bytes>;
    using Block = typename L::Block;
    using Move = typename L::Move;
    using Register = typename L::Register;

    Block& block_for(unsigned next_number, unsigned spare_ones) {
        if (blocks_.size() <= next_number) blocks_.resize(next_number + 1);
        std::deque<Block>& blocks = blocks_[next_number];
        while (blocks.size() <= spare_ones) blocks.push_back({next_number, static_cast<unsigned>(blocks.size())});
        return blocks[spare_ones];
    }

    void report(const Block& block, unsigned boards) const {
        Board board{{}, std::vector<Cell>(block.next_number - 2)};
        for (unsigned lane = 0; lane < boards; ++lane) {
            board.ones.clear();
            for (const unsigned slot : block.live) {
                const unsigned value = block.rows[slot].lanes[lane];
                if (value == L::stone + 1U) board.ones.push_back(ground_.atlas.cell_of(slot));
                if (value > L::stone + 1U) board.path[value - L::stone - 2] = ground_.atlas.cell_of(slot);
            }
            sink_(board);
        }
    }

    template <typename Kernel>
    static void run(const Kernel& kernel) {
        compiled_for<Bytes>([&](auto) { kernel(); });
    }

    void expand(Block& block) {
        if (++blocks_expanded_ % blocks_per_check == 0) ground_.budget.check();
        const unsigned score = block.next_number - 1;
        if (visits_.size() <= score) visits_.resize(score + 1);
        visits_[score] += block.boards;
        best_ = std::max(best_, score);
        run([&] { finder_.find_all_moves(block, best_); });
        if (block.next_number >= L::dead) {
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
                if (copied == 0) ChildMaker<Lane, Bytes>::list_children(moves, parent.parents);
                maker_.copy_children(parent, moves, copied, block);
            });
            if (block.boards == L::capacity) expand(block);
        }
    }

    BestSink sink_;
    Ground ground_;
    MoveFinder<Lane, Bytes> finder_;
    ChildMaker<Lane, Bytes> maker_;
    // By the next number, and the spare ones.
    std::deque<std::deque<Block>> blocks_;
    bool finished_ = true;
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
