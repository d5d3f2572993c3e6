#include <unvex/slither/count/counts.hpp>

#include <atomic>
#include <cstring>
#include <mutex>

namespace unvex::slither {
namespace {

constexpr std::uint64_t limb_mask = low_bits(Counts::limb_bits);

// A program as the kernel reads it: with slots for values, and its results gathered by tiles of the new matrices.
struct Kernel {
    struct Addition {
        unsigned sum;
        unsigned one;
        unsigned other;
    };

    struct Group {
        std::vector<unsigned> tiles;
        // One for each lane of each tile.
        std::vector<unsigned> slots;
    };

    Kernel(const Program& program, const Layer& next, unsigned lanes) : zero_slot{program.slot_count} {
        additions.reserve(program.sums.size());
        for (const Program::Sum& sum : program.sums) {
            const std::size_t value = program.inputs.size() + additions.size();
            additions.push_back({program.slots[value], program.slots[sum.one], program.slots[sum.other]});
        }
        const int lane_bits = std::countr_zero(lanes);
        std::vector<unsigned> starts;
        for (const Program::Group& planned : program.groups) {
            Group& group = groups.emplace_back();
            starts.assign(parts_of(next[planned.matrix].columns.size(), lanes), nowhere);
            for (const Program::Result& result : planned.results) {
                unsigned& start = starts[result.column >> lane_bits];
                if (start == nowhere) {
                    start = static_cast<unsigned>(group.slots.size());
                    group.tiles.push_back(result.column >> lane_bits);
                    group.slots.resize(start + lanes, zero_slot);
                }
                group.slots[start + (result.column & (lanes - 1))] = program.slots[result.value];
            }
        }
    }

    unsigned zero_slot;
    std::vector<Addition> additions;
    std::vector<Group> groups;
};

template <std::size_t First, typename Words, std::size_t... Lane>
Words interleave(const Words& one, const Words& other, std::index_sequence<Lane...> /*lanes*/) {
    return __builtin_shufflevector(one, other, (First + Lane / 2 + Lane % 2 * sizeof...(Lane))...);
}

template <typename Words, std::size_t Lanes>
void transpose(std::array<Words, Lanes>& square) {
    constexpr int rounds = std::countr_zero(Lanes);
#pragma GCC unroll 3
    for (int round = 0; round < rounds; ++round) {
        const std::array<Words, Lanes> old = square;
#pragma GCC unroll 4
        for (std::size_t pair = 0; pair < Lanes / 2; ++pair) {
            square[2 * pair] = interleave<0>(old[pair], old[pair + Lanes / 2], std::make_index_sequence<Lanes>{});
            square[2 * pair + 1] =
                interleave<Lanes / 2>(old[pair], old[pair + Lanes / 2], std::make_index_sequence<Lanes>{});
        }
    }
}

// What the tiles of one plan share.
struct Job {
    static constexpr unsigned tiles_per_lock = 32;

    // Two old columns can add to one new row.
    std::mutex& lock_of(unsigned matrix, unsigned tile) {
        return locks[(7 * matrix + tile / tiles_per_lock) % locks.size()];
    }

    Plan& plan;
    const Counts& from;
    Counts& to;
    std::optional<std::uint64_t> cap;
    std::vector<Kernel> kernels{};
    // For each new column, the union of its bits.
    std::vector<std::vector<std::uint64_t>> column_bits{};
    std::array<std::mutex, 64> locks{};
    std::atomic<bool> overflowed = false;
};

// Runs a program on one tile. `Limbs` is unsigned, or a constant that lets the loops over limbs go.
template <std::size_t Bytes, typename Limbs>
class TileRun {
public:
    TileRun(Job& job, unsigned matrix, std::size_t tile, std::uint64_t* scratch, Limbs limbs)
        : job_{job}, tile_{tile}, scratch_{scratch}, matrix_{matrix}, limbs_{limbs} {}

    void run() {
        const Program& program = job_.plan.programs[matrix_];
        const Kernel& kernel = job_.kernels[matrix_];
        read(program);
        for (unsigned limb = 0; limb < limbs_; ++limb) store(slot(kernel.zero_slot, limb), Words{});
        for (const Kernel::Addition addition : kernel.additions) {
            Words carry{};
            for (unsigned limb = 0; limb < limbs_; ++limb) {
                store(slot(addition.sum, limb),
                      add(load<Words>(slot(addition.one, limb)), load<Words>(slot(addition.other, limb)), limb, carry));
            }
        }
        for (std::size_t group = 0; group < kernel.groups.size(); ++group) {
            write(program.groups[group], kernel.groups[group]);
        }
        if (any_bit(top_limbs_ >> Counts::limb_bits)) job_.overflowed = true;
    }

private:
    static constexpr std::size_t lanes = Bytes / 8;
    using Words = Vector<std::uint64_t, Bytes>;
    using Square = std::array<Words, lanes>;

    [[nodiscard]] std::size_t offset(std::size_t index, unsigned limb) const { return (index * limbs_ + limb) * lanes; }
    [[nodiscard]] std::uint64_t* slot(std::size_t index, unsigned limb) const { return scratch_ + offset(index, limb); }

    Words add(const Words& one, const Words& other, unsigned limb, Words& carry) {
        const Words sum = one + other + carry;
        if (limb + 1 == limbs_) {
            top_limbs_ |= sum;
            return sum;
        }
        carry = sum >> Counts::limb_bits;
        return sum & limb_mask;
    }

    // Input k is value k, and has slot k.
    void read(const Program& program) {
        const std::uint64_t* tile = job_.from.tile(matrix_, tile_);
        const unsigned old_limbs = job_.from.limbs();
        const Words cap = Words{} + job_.cap.value_or(0);
        const bool capped = job_.cap.has_value();
        for (std::size_t input = 0; input < program.inputs.size(); ++input) {
            const std::uint64_t* row = tile + std::size_t{program.inputs[input]} * old_limbs * lanes;
            auto lowest = load<Words>(row);
            for (unsigned limb = 1; limb < limbs_; ++limb) {
                const Words words = limb < old_limbs ? load<Words>(row + limb * lanes) : Words{};
                store(slot(input, limb), capped ? Words{} : words);
                if (capped) lowest = words != 0 ? cap : lowest;
            }
            if (capped) lowest = lowest > cap ? cap : lowest;
            store(slot(input, 0), lowest);
        }
    }

    // Adds the slots, turned round, to the rows of a new tile. Returns the union of the bits in each of its columns.
    Words write_tile(const unsigned* slots, const std::array<unsigned, lanes>& rows, std::uint64_t* tile,
                     Words& row_bits) {
        Square carries{};
        Words column_bits{};
        for (unsigned limb = 0; limb < limbs_; ++limb) {
            Square square;
#pragma GCC unroll 8
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                row_bits |= square[lane] = load<Words>(slot(slots[lane], limb));
            }
            transpose(square);
#pragma GCC unroll 8
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                if (rows[lane] == nowhere) continue;
                std::uint64_t* words = tile + offset(rows[lane], limb);
                store(words, add(load<Words>(words), square[lane], limb, carries[lane]));
                column_bits |= square[lane];
            }
        }
        return column_bits;
    }

    void write(const Program::Group& planned, const Kernel::Group& group) {
        std::array<unsigned, lanes> rows{};
        rows.fill(nowhere);
        std::ranges::copy(part_of(planned.rows, tile_, lanes), rows.begin());
        Words row_bits{};
        for (std::size_t index = 0; index < group.tiles.size();) {
            const unsigned stripe = group.tiles[index] / Job::tiles_per_lock;
            const std::scoped_lock lock{job_.lock_of(planned.matrix, group.tiles[index])};
            for (; index < group.tiles.size() && group.tiles[index] / Job::tiles_per_lock == stripe; ++index) {
                const unsigned tile = group.tiles[index];
                std::uint64_t* bits = &job_.column_bits[planned.matrix][tile * lanes];
                store(bits, load<Words>(bits) | write_tile(&group.slots[index * lanes], rows,
                                                           job_.to.tile(planned.matrix, tile), row_bits));
            }
        }
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (rows[lane] == nowhere || row_bits[lane] == 0) continue;
            std::atomic_ref{job_.plan.next[planned.matrix].live_rows[rows[lane]]}.store(1, std::memory_order_relaxed);
        }
    }

    Words top_limbs_{};
    Job& job_;
    std::size_t tile_;
    std::uint64_t* scratch_;
    unsigned matrix_;
    Limbs limbs_;
};

void run_tile(Job& job, unsigned matrix, std::size_t tile, std::span<std::uint64_t> scratch,
              InstructionSet instructions) {
    vectorised(instructions, [&]<std::size_t Bytes>(RegisterWidth<Bytes>) {
        const auto run = [&]<typename Limbs>(Limbs limbs) {
            TileRun<Bytes, Limbs>{job, matrix, tile, scratch.data(), limbs}.run();
        };
        if (job.to.limbs() == 1) return run(std::integral_constant<unsigned, 1>{});
        if (job.to.limbs() == 2) return run(std::integral_constant<unsigned, 2>{});
        return run(job.to.limbs());
    });
}

unsigned lanes_of(InstructionSet instructions) {
    unsigned lanes = 0;
    vectorised(instructions, [&](auto bytes) { lanes = bytes / sizeof(std::uint64_t); });
    return lanes;
}

}  // namespace

Counts::Counts(InstructionSet instructions) : lanes_{lanes_of(instructions)} {}

std::vector<Counts::Shape> Counts::shapes_of(const Layer& layer, unsigned limbs) const {
    std::vector<Shape> shapes;
    std::size_t start = 0;
    for (const Matrix& matrix : layer) {
        shapes.push_back({start, matrix.rows.size() * limbs * lanes_});
        start += shapes.back().tile_words * parts_of(matrix.columns.size(), lanes_);
    }
    shapes.push_back({start, 0});
    return shapes;
}

std::size_t Counts::bytes_for(const Layer& layer, unsigned limbs) const {
    return std::max(touched_, shapes_of(layer, limbs).back().start * sizeof(std::uint64_t));
}

void Counts::clear(const Layer& layer, unsigned limbs) {
    limbs_ = limbs;
    shapes_ = shapes_of(layer, limbs);
    const std::size_t bytes = shapes_.back().start * sizeof(std::uint64_t);
    if (bytes >= pages_.size()) {
        // Room to grow costs nothing until it is touched, and saves touching new pages for every layer.
        const std::size_t room = touched_ == 0 ? sizeof(std::uint64_t) : std::min(15 * bytes, 1024 * megabyte);
        pages_ = {};
        pages_ = Pages::zeroed(bytes + room, bytes < Pages::huge_page / 4 ? Pages::Size::small : Pages::Size::huge);
        touched_ = 0;
    }
    std::memset(pages_.as().data(), 0, std::min(bytes, touched_));
    touched_ = std::max(touched_, bytes);
}

mpz_class Counts::at(unsigned matrix, unsigned row, unsigned column) const {
    const std::uint64_t* lowest = tile(matrix, column / lanes_) + std::size_t{row} * limbs_ * lanes_ + column % lanes_;
    std::vector<std::uint64_t> limbs(limbs_);
    for (std::size_t limb = 0; limb < limbs_; ++limb) limbs[limb] = lowest[limb * lanes_];
    mpz_class number;
    mpz_import(number.get_mpz_t(), limbs.size(), -1, sizeof(std::uint64_t), 0, 64 - limb_bits, limbs.data());
    return number;
}

std::size_t scratch_bytes(const Plan& plan, unsigned lanes, unsigned limbs) {
    std::size_t slots = 0;
    for (const Program& program : plan.programs) slots = std::max<std::size_t>(slots, program.slot_count);
    return (slots + 1) * limbs * lanes * sizeof(std::uint64_t);
}

bool run_plan(Plan& plan, const Counts& from, Counts& to, std::optional<std::uint64_t> cap, std::vector<Pages>& scratch,
              Workers& workers) {
    Job job{.plan = plan, .from = from, .to = to, .cap = cap};
    for (Matrix& matrix : plan.next) {
        matrix.live_rows.assign(matrix.rows.size(), 0);
        job.column_bits.emplace_back(matrix.columns.size() + to.lanes());
    }
    std::vector<std::pair<unsigned, std::size_t>> tiles;
    for (unsigned matrix = 0; matrix < plan.programs.size(); ++matrix) {
        const Program& program = plan.programs[matrix];
        job.kernels.emplace_back(program, plan.next, to.lanes());
        const std::size_t columns = program.groups.empty() ? 0 : program.groups[0].rows.size();
        for (std::size_t tile = 0; tile < parts_of(columns, to.lanes()); ++tile) tiles.emplace_back(matrix, tile);
    }

    scratch.resize(workers.count());
    for (Pages& pages : scratch) {
        const std::size_t bytes = scratch_bytes(plan, to.lanes(), to.limbs());
        if (pages.size() < bytes) pages = Pages::zeroed(4 * bytes, Pages::Size::small);
    }

    // Waking a second thread takes longer than a small layer does.
    const std::size_t tiles_per_task = to.bytes() < 4 * megabyte ? tiles.size() + 1 : 4;
    workers.for_each(parts_of(tiles.size(), tiles_per_task), [&](std::size_t task, unsigned worker) {
        for (const auto& [matrix, tile] : part_of(tiles, task, tiles_per_task)) {
            run_tile(job, matrix, tile, scratch[worker].as<std::uint64_t>(), workers.budget().instructions);
        }
    });

    for (std::size_t matrix = 0; matrix < plan.next.size(); ++matrix) {
        std::vector<std::uint8_t>& live = plan.next[matrix].live_columns;
        live.resize(plan.next[matrix].columns.size());
        for (std::size_t column = 0; column < live.size(); ++column) {
            live[column] = job.column_bits[matrix][column] != 0 ? 1 : 0;
        }
    }
    return !job.overflowed;
}

}  // namespace unvex::slither
