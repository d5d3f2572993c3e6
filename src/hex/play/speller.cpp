#include <unvex/hex/play/speller.hpp>

#include <cmath>

#include <unvex/hex/play/lineage.hpp>
#include <unvex/hex/play/pace.hpp>
#include <unvex/hex/play/walker.hpp>

namespace unvex::hex {
namespace {

constexpr std::size_t few_fillers = 2;
constexpr std::size_t many_fillers = 24;
constexpr std::size_t most_threads = 1000;

// A bonus counts in full after this share of the game, or this many units.
constexpr double patient_share = 0.7;
constexpr double most_patient_units = 150;

template <typename Row>
class Speller {
public:
    Speller(const Course& course, const Kit<Row>& kit, const SpellSettings& settings, const Budget& budget)
        : course_{course},
          kit_{kit},
          settings_{settings},
          budget_{budget},
          board_{kit.board},
          walker_{course.lexicon, course.problem.width, &routes_} {}

    std::string run(const Deal& deal, std::span<const Lock> locks) {
        const Clock::time_point start = Clock::now();
        const double patient_units = std::min(patient_share * static_cast<double>(locks.size()), most_patient_units);
        std::size_t letters = 0;
        for (std::size_t unit = 0; unit < locks.size() && letters < settings_.most_letters && !is_spent(budget_);
             ++unit) {
            const Piece<Row>& piece = kit_.pieces[deal[unit]];
            const double share_done = static_cast<double>(unit + 1) / static_cast<double>(locks.size());
            const bool has_time = !settings_.aim || seconds_between(start, Clock::now()) <
                                                        share_done * seconds_between(start, *settings_.aim);
            wish(piece, course_.rates[deal[unit]], static_cast<double>(unit + 1) / patient_units, has_time);
            letters += spell_unit(piece, locks[unit]);
            static_cast<void>(piece.lock(board_, locks[unit], kit_.full_row));
        }
        const Thread& best = *std::ranges::max_element(threads_, {}, [](const Thread& thread) {
            return thread.points + phrase_bonus * std::popcount(thread.used);
        });
        std::string commands;
        for (const std::string& part : lineage_.steps_of(best.line)) commands += part;
        return commands;
    }

private:
    // One way through the units so far.
    struct Thread {
        std::int64_t points;
        PhraseSet used;
        Lexicon::Stem stem;
        Lineage<std::string>::Line line;
    };

    struct Arrival {
        typename Walker<Row>::Group group;
        int row;
    };

    // A phrase is worth the fillers that it displaces, and an allowance that grows to the whole bonus.
    void wish(const Piece<Row>& piece, float rate, double impatience, bool has_time) {
        wishes_ = {.fillers = course_.lexicon.fillers(piece.period(), has_time ? many_fillers : few_fillers),
                   .wanted = course_.possible,
                   .margin = has_time ? settings_.margin : 0,
                   .most_ends_in_row = has_time ? 512U : 32U};
        const double allowance = std::pow(phrase_bonus, std::min(1.0, impatience * impatience));
        for_each_phrase(course_.possible, [&](std::size_t phrase) {
            const Lexicon::Entry& entry = course_.lexicon.entries()[phrase];
            const double displaced = std::max(0.0, double{rate} * entry.descents - entry.points);
            wishes_.worth[phrase] = (settings_.urgent >> phrase & 1) != 0
                                        ? phrase_bonus
                                        : static_cast<int>(std::min<double>(phrase_bonus, displaced + allowance));
        });
    }

    // Other turns may fill the same cells from another row.
    static Plane<Row> targets_in(int row, const Piece<Row>& piece, Lock lock) {
        const Footprint<Row>& planned = piece.footprint(lock.row, lock.turn);
        Plane<Row> targets;
        for (unsigned turn = 0; turn < piece.period(); ++turn) {
            const Footprint<Row>& print = piece.footprint(row, turn);
            if (row + print.top == lock.row + planned.top && print.rows == planned.rows) {
                targets |= Plane<Row>::only(turn, lock.column);
            }
        }
        return targets;
    }

    void walk(const Piece<Row>& piece, Lock lock) {
        int last_row = lock.row;
        for (unsigned turn = 0; turn < piece.period(); ++turn) {
            const int row = lock.row + piece.footprint(lock.row, lock.turn).top - piece.footprint(0, turn).top;
            if (row > last_row && targets_in(row, piece, lock)) last_row = row;
        }
        routes_.clear();
        arrivals_.clear();
        with_bit_instructions(budget_.instructions, [&] {
            walker_.start(piece, board_, wishes_, starts_);
            while (walker_.has_rows_left() && walker_.row() < last_row) {
                // A vector that grows holds three times its size for a moment.
                if (routes_.bytes() > settings_.memory / 8) wishes_.fillers = wishes_.wanted = 0;
                for (const auto& group : walker_.walk_row(targets_in(walker_.row() + 1, piece, lock))) {
                    arrivals_.push_back({group, walker_.row()});
                }
            }
        });
    }

    // Returns the letters that the best thread took.
    std::size_t spell_unit(const Piece<Row>& piece, Lock lock) {
        const std::int64_t base = threads_[0].points;
        starts_.clear();
        for (const Thread& thread : threads_) {
            starts_.push_back(
                {thread.used, static_cast<int>(thread.points - base) + wishes_.worth_of(thread.used), thread.stem});
        }
        walk(piece, lock);
        if (std::ranges::count(arrivals_, Lexicon::no_stem,
                               [](const Arrival& one) { return one.group.spelling.stem; }) == 0) {
            wishes_.fillers = wishes_.wanted = 0;
            wishes_.plain = true;
            walk(piece, lock);
        }
        if (arrivals_.empty()) throw InternalError{"the player planned a lock that it cannot reach"};

        // By their addresses, since the buffer of stable_sort is not aligned for a plane.
        std::vector<const Arrival*> best_first(arrivals_.size());
        std::ranges::transform(arrivals_, best_first.begin(), [](const Arrival& one) { return &one; });
        std::ranges::stable_sort(best_first, std::greater{},
                                 [](const Arrival* one) { return one->group.spelling.value; });
        std::vector<Thread> threads;
        std::size_t letters = 0;
        kept_.clear();
        for (const Arrival* arrival : best_first) {
            const auto& [group, row] = *arrival;
            if (!is_worth_keeping(group.spelling)) continue;
            auto reading = routes_.read(group.route, group.positions.first(), row, piece, course_.lexicon);
            letters = threads.empty() ? reading.letters.size() : letters;
            threads.push_back({base + group.spelling.value - wishes_.worth_of(group.spelling.used), group.spelling.used,
                               group.spelling.stem,
                               lineage_.add(threads_[reading.start].line, std::move(reading.letters))});
        }
        threads_ = std::move(threads);
        lineage_.prune(threads_);
        return letters;
    }

    // The arrivals come from the highest value down.
    bool is_worth_keeping(const Spelling& spelling) {
        const int margin = kept_.size() < most_threads ? wishes_.margin : 0;
        const auto beats_it = [&](const Spelling& other) {
            return other.stem == spelling.stem && other.beats(spelling, margin);
        };
        if (std::ranges::any_of(kept_, beats_it)) return false;
        kept_.push_back(spelling);
        return true;
    }

    const Course& course_;
    const Kit<Row>& kit_;
    const SpellSettings& settings_;
    const Budget& budget_;

    std::vector<Row> board_;
    std::vector<Thread> threads_{{0, 0, Lexicon::no_stem, Lineage<std::string>::empty_line}};
    Lineage<std::string> lineage_;

    Routes<Row> routes_;
    Walker<Row> walker_;
    Wishes wishes_;
    std::vector<Spelling> starts_;
    std::vector<Arrival> arrivals_;
    std::vector<Spelling> kept_;
};

}  // namespace

std::string spell_game(const Course& course, const Deal& deal, std::span<const Lock> locks,
                       const SpellSettings& settings, const Budget& budget) {
    return std::visit([&](const auto& kit) { return Speller{course, kit, settings, budget}.run(deal, locks); },
                      course.kit);
}

}  // namespace unvex::hex
