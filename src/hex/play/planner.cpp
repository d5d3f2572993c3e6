#include <unvex/hex/play/planner.hpp>

#include <unvex/hex/play/beam.hpp>
#include <unvex/hex/play/pace.hpp>
#include <unvex/hex/play/walker.hpp>

namespace unvex::hex {
namespace {

// Near the stack there is less room to spell than on an empty board.
constexpr float rate_near_stack = 0.9F;

// Of the time, where the spelled units are not the whole game.
constexpr double spelled_share = 0.3;

// A bonus counts this share at first, so that the beam does not take the first chance of it at any price.
constexpr float first_bonus_share = 0.5F;

// Its locks are given, but there are still some ways to spell them.
constexpr std::size_t width_in_opening = 6;

constexpr std::size_t fillers_in_plan = 2;
constexpr std::size_t priced_nodes_per_check = 256;
constexpr std::size_t widest_of_all = 300'000;

template <typename Row>
class Planner {
public:
    Planner(const Course& course, const Kit<Row>& kit, const Deal& deal, const PlanSettings& settings,
            const Budget& budget)
        : course_{course},
          kit_{kit},
          deal_{deal},
          settings_{settings},
          budget_{budget},
          beam_{kit, course.problem.width, settings.weights},
          walker_{course.lexicon, course.problem.width, nullptr},
          empty_board_(kit.board.size()) {
        for (const std::uint16_t index : deal) cells_left_ += kit.pieces[index].cells();
    }

    Plan run() {
        if (deal_.empty() || !piece_at(0).can_spawn(kit_.board)) return {};
        bool goes_on = true;

        const bool spells_all = settings_.spelled_units >= deal_.size();
        std::optional<Clock::time_point> aim = settings_.aim;
        if (aim && !spells_all) aim = seconds_after(Clock::now(), spelled_share * seconds_between(Clock::now(), *aim));
        for (Pace pace{aim, settings_.widest}; goes_on && unit_ < settings_.spelled_units;) {
            goes_on = step(pace, std::min(units_left(), settings_.spelled_units - unit_), true);
            if (!spells_all && beam_.nodes()[0].used == settings_.wanted) break;
        }
        while (goes_on && is_in_opening()) goes_on = follow_opening();
        for (Pace pace{settings_.aim, settings_.widest}; goes_on;) goes_on = step(pace, units_left(), false);
        return beam_.best_plan();
    }

private:
    using Earnings = typename Beam<Row>::Earnings;

    [[nodiscard]] const Piece<Row>& piece_at(std::size_t unit) const { return kit_.pieces[deal_[unit]]; }

    [[nodiscard]] bool is_in_opening() const { return unit_ < settings_.opening.size(); }

    // A game that outlasts what was expected of it may well last a little longer still.
    [[nodiscard]] std::size_t units_left() const {
        return std::min(deal_.size() - unit_, std::max(settings_.expected_units, unit_ + unit_ / 4 + 2) - unit_);
    }

    [[nodiscard]] Earnings priced(int row, const BeamNode& parent) const {
        return {rate_near_stack * course_.rates[deal_[unit_]] * static_cast<float>(row + 1), parent.used};
    }

    void begin_step(std::size_t width, bool spells) {
        cells_left_ -= piece_at(unit_).cells();
        const float rows_left = static_cast<float>(cells_left_) / static_cast<float>(course_.problem.width);
        const float progress = 2 * static_cast<float>(unit_) /
                               static_cast<float>(std::min(settings_.spelled_units, unit_ + units_left()) + 1);
        bonus_ =
            phrase_bonus * (spells && settings_.margin == 0 ? std::min(1.0F, first_bonus_share + progress / 2) : 1);
        const float rating_share = std::clamp(rows_left / settings_.weights[Weights::fading_rows], 1e-6F, 1.0F);
        beam_.begin({.piece = &piece_at(unit_),
                     .next_piece = unit_ + 1 < deal_.size() ? &piece_at(unit_ + 1) : nullptr,
                     .width = width,
                     .rating_share = rating_share,
                     .bonus = bonus_,
                     .bias_per_point = rating_share * (settings_.weights[Weights::spelling] - 1)});
    }

    bool end_step() {
        ++unit_;
        bool goes_on = false;
        with_bit_instructions(budget_.instructions, [&] { goes_on = beam_.advance(); });
        return goes_on;
    }

    bool follow_opening() {
        const Lock lock = settings_.opening[unit_];
        begin_step(1, false);
        beam_.choose_parent(0);
        beam_.offer(lock.row, Plane<Row>::only(lock.turn, lock.column), priced(lock.row, beam_.nodes()[0]));
        return end_step();
    }

    bool step(Pace& pace, std::size_t steps_left, bool spells) {
        const std::size_t nodes = beam_.nodes().size();
        begin_step(is_in_opening() ? width_in_opening : pace.width_after(nodes, steps_left - 1), spells);
        spells ? prepare_wishes() : prepare_sky();
        const std::size_t batch = spells ? 1 : priced_nodes_per_check;
        for (std::size_t first = 0; first < nodes && (first == 0 || !pace.is_late()); first += batch) {
            if (is_spent(budget_)) return false;
            with_bit_instructions(budget_.instructions, [&] {
                for (std::size_t node = first; node < std::min(nodes, first + batch); ++node) {
                    beam_.choose_parent(node);
                    spells ? offer_spelled_locks(node) : offer_priced_locks(node);
                }
            });
        }
        return end_step();
    }

    // The row of descent at which the unit can first touch a board's cells.
    [[nodiscard]] int first_row_near(const BeamNode& node) const {
        return std::max(0, node.top - piece_at(unit_).lowest_row() - 1);
    }

    // Above that, every board is the same.
    void prepare_sky() {
        sky_.clear();
        with_bit_instructions(budget_.instructions, [&] {
            for_each_reached_row<Row>(
                piece_at(unit_), empty_board_, course_.problem.width, 0, piece_at(unit_).spawn(),
                [&](const auto&, const Plane<Row>& entered, const auto&) { sky_.push_back(entered); });
        });
    }

    void offer_priced_locks(std::size_t node) {
        const BeamNode& parent = beam_.nodes()[node];
        const int row = std::min(first_row_near(parent), static_cast<int>(sky_.size()) - 1);
        for_each_reached_row(piece_at(unit_), beam_.board_of(node), course_.problem.width, row, sky_.data()[row],
                             [&](const Descent<Row>& descent, const auto&, const Plane<Row>& reached) {
                                 beam_.offer(descent.row(), reached & descent.lockable(),
                                             priced(descent.row(), parent));
                             });
    }

    void prepare_wishes() {
        wishes_.fillers = course_.lexicon.fillers(piece_at(unit_).period(), fillers_in_plan);
        wishes_.wanted = settings_.wanted;
        wishes_.worth.fill(static_cast<int>(bonus_));
        wishes_.margin = settings_.margin;
    }

    [[nodiscard]] Plane<Row> targets_in(int row) const {
        if (!is_in_opening()) return ~Plane<Row>{};
        const Lock lock = settings_.opening[unit_];
        return row == lock.row ? Plane<Row>::only(lock.turn, lock.column) : Plane<Row>{};
    }

    void offer_spelled_locks(std::size_t node) {
        const BeamNode& parent = beam_.nodes()[node];
        const std::array starts{Spelling{parent.used, 0}, Spelling{parent.used, 0, parent.stem}};
        walker_.start(piece_at(unit_), beam_.board_of(node), wishes_, starts);
        while (walker_.has_rows_left()) {
            sure_.clear();
            for (const auto& [positions, spelling, route, next] : walker_.walk_row(targets_in(walker_.row() + 1))) {
                const auto points = static_cast<float>(spelling.value - wishes_.worth_of(spelling.used & ~parent.used));
                const float credit = course_.lexicon.credit_for(spelling.stem, wishes_.fillers, 0);
                const float venture =
                    course_.lexicon.credit_for(spelling.stem, wishes_.wanted & ~spelling.used, bonus_);
                if (venture > 0) {
                    beam_.offer(walker_.row(), positions, {points, spelling.used, spelling.stem, venture, true});
                }
                if (credit > 0 || spelling.stem == Lexicon::no_stem) {
                    sure_.push_back({positions,
                                     {spelling.used, spelling.value + static_cast<int>(credit)},
                                     {points, spelling.used, spelling.stem, credit}});
                }
            }
            offer_best_sure_locks();
        }
    }

    // Of the stems that a lock can have, the beam keeps only the most promising. The speller tries them all again.
    void offer_best_sure_locks() {
        for (SureLocks& locks : sure_) {
            for (const SureLocks& other : sure_) {
                if (&other != &locks && other.promise.beats(locks.promise, wishes_.margin)) {
                    locks.positions &= ~other.positions;
                }
            }
            if (locks.positions) beam_.offer(walker_.row(), locks.positions, locks.earnings);
        }
    }

    struct SureLocks {
        Plane<Row> positions;
        Spelling promise;
        Earnings earnings;
    };

    const Course& course_;
    const Kit<Row>& kit_;
    const Deal& deal_;
    const PlanSettings& settings_;
    const Budget& budget_;

    Beam<Row> beam_;
    std::size_t unit_ = 0;
    std::int64_t cells_left_ = 0;
    float bonus_ = phrase_bonus;

    Walker<Row> walker_;
    Wishes wishes_;
    std::vector<SureLocks> sure_;
    std::vector<Row> empty_board_;
    // Where the unit can enter each row of an empty board.
    std::vector<Plane<Row>> sky_;
};

}  // namespace

Plan plan_game(const Course& course, const Deal& deal, const PlanSettings& settings, const Budget& budget) {
    return std::visit([&](const auto& kit) { return Planner{course, kit, deal, settings, budget}.run(); }, course.kit);
}

// Vectors may hold twice what they need, and a lineage some dozens of links for each node.
std::size_t widest_beam(const Course& course, std::size_t memory) {
    const std::size_t board = std::visit([](const auto& kit) { return std::span{kit.board}.size_bytes(); }, course.kit);
    const std::size_t candidates = (2 * shortlist_per_width + 3) * (sizeof(Candidate) + 24);
    const std::size_t for_node = 2 * (2 * (board + sizeof(BeamNode)) + candidates + 48 * (sizeof(Lock) + 8));
    return std::clamp<std::size_t>(memory / for_node, 1, widest_of_all);
}

}  // namespace unvex::hex
