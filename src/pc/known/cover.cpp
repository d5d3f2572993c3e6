#include <unvex/pc/known/cover.hpp>

#include <fmt/core.h>
#include <tsl/robin_map.h>

#include <unvex/core/workers.hpp>
#include <unvex/pc/known/orders.hpp>

namespace unvex::pc {
namespace {

constexpr std::size_t queues_at_once = 1 << 13;
constexpr std::size_t supplies_kept = 16;

// What a state remembers besides the pieces that are placed.
struct Tally {
    std::uint32_t placed;
    std::uint16_t soft_drops;
    std::uint8_t clears;
    std::uint8_t has_feat;
};

bool is_feat(const Landing& landing, const Demands& demands) {
    using enum Demands::Feat;
    if (demands.feat == t_spin) return landing.spin != Spin::none && landing.lines_cleared > 0;
    if (demands.feat == full_t_spin) return landing.spin == Spin::full && landing.lines_cleared >= demands.least_lines;
    return landing.lines_cleared == 4;
}

// None if the landing breaks a demand.
std::optional<Tally> after(Tally tally, const Landing& landing, bool is_last, bool is_perfect_clear,
                           const Demands& demands) {
    using enum Demands::Feat;
    if (landing.lines_cleared > 0) {
        const bool is_too_few =
            landing.lines_cleared < demands.least_lines && !(demands.allows_perfect_clear && is_perfect_clear);
        if (demands.feat == none && is_too_few) return std::nullopt;
        if (demands.feat == back_to_back && landing.lines_cleared < 4 && landing.spin == Spin::none) {
            return std::nullopt;
        }
        if (demands.most_clears && ++tally.clears > *demands.most_clears) return std::nullopt;
    }
    if (demands.most_soft_drops && landing.needs_soft_drop && ++tally.soft_drops > *demands.most_soft_drops) {
        return std::nullopt;
    }
    if (demands.feat == none || demands.feat == back_to_back) return tally;
    if (is_feat(landing, demands) && (is_last || demands.feat != tetris_last)) tally.has_feat = 1;
    return is_last && tally.has_feat == 0 ? std::nullopt : std::optional{tally};
}

}  // namespace

const Supply& Coverer::supply_of(std::size_t part) {
    if (part < supplies_.size()) return supplies_[part];
    const std::span<const Queue> some = part_of(queues_.all, part, queues_at_once);
    if (part < supplies_kept) return supplies_.emplace_back(some, queues_.length, play_.hold, budget_);
    return passing_supply_.emplace(some, queues_.length, play_.hold, budget_);
}

QueueSet Coverer::queues_that_build(const Build& build) {
    const std::vector<Placement>& placements = build.placements;
    if (placements.empty() || placements.size() > most_pieces_to_cover) {
        throw InputError{
            fmt::format("a set-up needs 1 to {} pieces, and this has {}", most_pieces_to_cover, placements.size())};
    }
    const Stack start = build.field.stack();
    const Spins spins = demands_.feat >= Demands::Feat::back_to_back ? Spins::always : Spins::as_needed;
    tsl::robin_map<Orders::State, std::uint32_t, FieldHash> nodes;
    const auto for_each_step = [&](Orders::State state, const auto& step) {
        budget_.check();
        budget_.require_memory(nodes.size() * (400 + queues_at_once / 8), "the set-up's orders");
        const auto tally = std::bit_cast<Tally>(state);
        Stack stack = start;
        for (std::uint32_t left = tally.placed; left != 0; left &= left - 1) {
            stack.fill(placements[static_cast<unsigned>(std::countr_zero(left))].cells);
        }
        for (unsigned index = 0; index < placements.size(); ++index) {
            const std::optional<Landing> landing = landing_of(placements[index], stack, play_.movement, spins);
            if (!landing) continue;
            Stack filled = stack;
            filled.fill(placements[index].cells);
            Tally next = tally;
            next.placed |= 1U << index;
            const bool is_last = next.placed + 1 == 1U << placements.size();
            if (const auto allowed = after(next, *landing, is_last, filled.full_rows() == filled.height(), demands_)) {
                step(index, std::bit_cast<Orders::State>(*allowed), landing->needs_soft_drop);
            }
        }
    };
    std::vector<Piece> pieces(placements.size());
    std::ranges::transform(placements, pieces.begin(), &Placement::piece);
    Orders orders{budget_.instructions};
    QueueSet covered{queues_.all.size()};
    if (!orders.build(pieces, for_each_step, [&](Orders::State state) -> std::uint32_t& { return nodes[state]; })) {
        return covered;
    }

    for (std::size_t part = 0; part < parts_of(queues_.all.size(), queues_at_once); ++part) {
        budget_.check();
        const Supply& supply = supply_of(part);
        QueueSet of_some{supply.queues()};
        if (orders.find_covered(supply, of_some)) {
            std::ranges::copy(of_some.words(), covered.words().subspan(part * queues_at_once / 64).begin());
        }
    }
    return covered;
}

bool has_holes(std::uint64_t filled, std::uint64_t free, bool strictly) {
    const unsigned cleared = Remains{filled, most_lines}.cleared;
    std::uint64_t open = Field::bottom_row;
    for (int y = most_lines - 1; y >= 0; --y) {
        if ((cleared >> y & 1) != 0) continue;
        const std::uint64_t empty = ~filled >> Field::width * y & Field::bottom_row;
        open &= empty;
        for (int step = 0; strictly && step < Field::width; ++step) open |= (open << 1 | open >> 1) & empty;
        if ((empty & ~open & ~(free >> Field::width * y)) != 0) return true;
    }
    return false;
}

}  // namespace unvex::pc
