#include <unvex/hex/play/course.hpp>

#include <unvex/hex/play/walker.hpp>

namespace unvex::hex {
namespace {

constexpr int rows_to_sample = 12;

// Later units take the rate of one before with the same period.
constexpr std::size_t units_to_sample = 64;

template <typename Row>
void prepare(Course& course) {
    const Problem& problem = course.problem;
    const std::vector<Row> empty(static_cast<std::size_t>(problem.height));
    Kit<Row>& kit = course.kit.emplace<Kit<Row>>(Kit<Row>{empty, first_columns<Row>(problem.width), {}});
    for (const Cell cell : problem.filled) kit.board[static_cast<std::size_t>(cell.y)] |= Row{1} << cell.x;

    Walker<Row> walker{course.lexicon, problem.width, nullptr};
    std::array<std::optional<float>, 7> rates_by_period;
    kit.pieces.reserve(problem.units.size());
    for (const Unit& unit : problem.units) {
        const Piece<Row>& piece = kit.pieces.emplace_back(shape_of(unit, problem.width), problem.width, problem.height);
        course.possible |= course.lexicon.possible(piece.period() > 1);
        const unsigned period = piece.period();
        std::optional<float>& known_rate = rates_by_period[period];
        float& rate = course.rates.emplace_back(known_rate.value_or(0));
        if (known_rate && kit.pieces.size() > units_to_sample) continue;
        const Wishes wishes{.fillers = course.lexicon.fillers(period, 2)};
        walker.start(piece, empty, wishes, std::array{Spelling{}});
        while (walker.has_rows_left() && walker.row() + 1 < rows_to_sample) {
            const auto locks = walker.walk_row(~Plane<Row>{});
            if (!locks.empty()) rate = 0;
            for (const auto& lock : locks) {
                rate = std::max(rate, static_cast<float>(lock.spelling.value) / static_cast<float>(walker.row() + 1));
            }
        }
        known_rate = rate;
    }
}

}  // namespace

Course::Course(const Problem& to_play, const Lexicon& phrases) : problem{to_play}, lexicon{phrases} {
    if (problem.width <= bits_in<std::uint32_t>) {
        prepare<std::uint32_t>(*this);
    } else if (problem.width <= bits_in<std::uint64_t>) {
        prepare<std::uint64_t>(*this);
    } else {
        prepare<WidestRow>(*this);
    }
}

std::size_t bytes_for_course(const Problem& problem) {
    const std::size_t row = std::max<std::size_t>(4, std::bit_ceil(static_cast<std::size_t>(problem.width)) / 8);
    std::size_t bytes = 0;
    for (const Unit& unit : problem.units) {
        const auto [left, right] = std::ranges::minmax(unit.members, {}, &Cell::x);
        const auto [top, bottom] = std::ranges::minmax(unit.members, {}, &Cell::y);
        const auto rows = static_cast<std::size_t>(std::min(right.x - left.x + bottom.y - top.y + 2, problem.height));
        // Twelve footprints, in vectors that may hold twice what they need, and the judge's turns.
        bytes += sizeof(Piece<WidestRow>) * row / sizeof(WidestRow) +
                 12 * (200 + rows * row + 3 * sizeof(Cell) * unit.members.size());
    }
    return bytes;
}

Deal deal_for(const Problem& problem, std::uint32_t seed, std::size_t length) {
    Source source{seed, problem.units.size()};
    Deal deal(length);
    for (std::uint16_t& unit : deal) unit = static_cast<std::uint16_t>(source.next());
    return deal;
}

}  // namespace unvex::hex
