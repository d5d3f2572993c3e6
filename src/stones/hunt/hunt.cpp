#include <unvex/stones/hunt/hunt.hpp>

#include <algorithm>
#include <cmath>

#include <unvex/core/errors.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/stones/hunt/beam.hpp>
#include <unvex/stones/hunt/funnel.hpp>
#include <unvex/stones/hunt/pool.hpp>

namespace unvex::stones {
namespace {

// Effort stands for time, about 10^8 a second, but is counted from positions so that a hunt repeats.
constexpr double least_effort = 1e5;
constexpr double usual_effort = 3e7;
constexpr double effort_per_visit_and_one = 0.22;
constexpr double effort_per_kept_position = 40;
constexpr double effort_per_quota = 120;
constexpr double effort_per_width_and_number = 120;

// The first ones of a board give a funnel too few positions to fill its quota.
constexpr unsigned cheap_ones = 4;
constexpr unsigned numbers_per_one = 10;
constexpr unsigned least_numbers_per_one = 8;
constexpr std::size_t boards_per_search = 4;

// A funnel that is further behind the beam than this has its share halved for each number more, down to the least.
constexpr double fair_lag = 3;
constexpr double least_share = 1.0 / 64;

// One kind of search, its share of the effort, and what it has had.
struct Method {
    bool funnel;
    bool from_nothing;
    double share;
    double effort = 0;
    // How many times more its last run took than it was asked to.
    double overrun = 1;
};

// What on_better() throws must not pass for the end of the budget.
struct ReportFailed : std::exception {
    explicit ReportFailed(std::exception_ptr thrown) { cause = std::move(thrown); }

    std::exception_ptr cause;
};

class Hunter {
public:
    Hunter(const HuntOptions& options, std::span<const Board> given, Pool& pool, Random random, const Budget& budget,
           const std::atomic<bool>& is_over)
        : ones_{options.ones},
          given_{given},
          pool_{pool},
          random_{random},
          budget_{budget.share(2)},
          beam_{ones_, budget_, is_over},
          funnel_{ones_, [this](const Board& board) { note(board); }, budget_, is_over} {
        std::erase_if(methods_, [&](const Method& method) { return method.from_nothing && !given.empty(); });
    }

    void search_once() {
        Method& method =
            *std::ranges::min_element(methods_, {}, [&](const Method& one) { return one.effort / share_of(one); });
        const Board start = method.from_nothing ? Board{} : cut_back_somewhere();
        const double effort = effort_for(method);
        found_.clear();
        try {
            const double asked = effort / method.overrun;
            const double spent = method.funnel ? run_funnel(start, asked) : run_beam(start, asked);
            method.effort += least_effort + spent;
            if (method.funnel) method.overrun = std::max(1.0, spent / asked);
        } catch (const LimitError&) {
            // If only the memory ran out, the other methods go on, and this one gets ever fewer turns.
            budget_.check();
            method.effort = 2 * method.effort + effort;
        }
        for (const Board& board : found_) pool_.add(board);
        unsigned& best = method.funnel ? best_of_funnel_ : best_of_beam_;
        if (method.from_nothing && !found_.empty()) best = std::max(best, found_[0].score());
    }

private:
    double within(double least, double most) { return least + (most - least) * fraction(random_); }
    double about(double least, double most) { return least * std::pow(most / least, fraction(random_)); }

    // Funnels find the best boards of few ones, and fall ever further behind with more.
    [[nodiscard]] double share_of(const Method& method) const {
        const double lag = method.funnel && best_of_funnel_ > 0 ? 1.0 * best_of_beam_ - best_of_funnel_ : 0;
        return method.share * std::clamp(std::exp2(fair_lag - lag), least_share, 1.0);
    }

    // A funnel from nothing gains most from size, and the others from many tries.
    double effort_for(const Method& method) {
        if (method.funnel && method.from_nothing) return least_effort + about(1.5, 4) * method.effort;
        const double most = std::max(std::min(least_effort + method.effort, usual_effort), method.effort / 50);
        return most * (method.from_nothing ? about(0.5, 2) : about(0.03, 1));
    }

    Board cut_back_somewhere() {
        const bool from_given = !given_.empty() && random_() % 4 == 0;
        const Board board = from_given ? given_[random_() % given_.size()] : pool_.draw(random_).value_or(Board{});
        return cut_back(board, 1 + static_cast<unsigned>(std::sqrt(fraction(random_)) * (board.score() - 1)));
    }

    // Keeps a few of the furthest boards. A funnel can take minutes, so a new best does not wait for its end.
    void note(const Board& board) {
        if (pool_.best() > 0 && board.score() > pool_.best()) pool_.add(board);
        if (!found_.empty() && board.score() < found_[0].score()) return;
        if (!found_.empty() && board.score() > found_[0].score()) found_.clear();
        if (found_.size() < boards_per_search) found_.push_back(board);
    }

    double run_funnel(const Board& start, double effort) {
        const std::size_t stages =
            ones_ - std::min<std::size_t>(ones_ - 1, std::max<std::size_t>(start.ones.size(), cheap_ones));
        const FunnelSettings settings{
            .quota = 1 + static_cast<std::uint64_t>(effort / effort_per_quota / static_cast<double>(stages)),
            .horizon = between(25, 60, random_),
            .share = 0.25 * between(1, 2, random_)};
        return effort_per_visit_and_one * ones_ * static_cast<double>(funnel_.run(start, settings, random_));
    }

    // About the best so far, or a guess until that is near.
    unsigned goal() {
        return static_cast<unsigned>(std::max(pool_.best(), least_numbers_per_one * ones_) * within(0.97, 1.07));
    }

    double run_beam(const Board& start, double effort) {
        const auto numbers = static_cast<double>(numbers_per_one * (ones_ + 1 - start.ones.size()));
        const BeamSettings settings{
            .width =
                std::min(beam_.widest(), 1 + static_cast<std::size_t>(effort / effort_per_width_and_number / numbers)),
            .spread = random_() % 3 == 0 ? 3U : 2U,
            .taste = {.horizon = about(14, 36),
                      .horizon_growth = within(0.1, 0.22),
                      .second_cell = within(0.8, 1.7),
                      .further_cell = within(0.15, 0.55),
                      .pair = {within(0.6, 1.1), within(0.3, 0.7)},
                      .fresh_cell = within(1.1, 1.8),
                      .small_cell = within(0.4, 0.8),
                      .past_cell = within(0.1, 0.25),
                      .lasting = within(0.1, 0.5),
                      .goal = goal()},
            .crowding = about(0.7, 1.5),
            .kinship = about(1, 2.2),
            .noise = about(0.8, 2),
            .favour = within(0, 2)};
        const std::uint64_t kept = beam_.run(moves_of(start), settings, random_);
        found_ = beam_.furthest(boards_per_search, random_);
        return effort_per_kept_position * static_cast<double>(kept);
    }

    unsigned ones_;
    std::span<const Board> given_;
    Pool& pool_;
    Random random_;
    // The beam and the funnel both keep their memory between runs, so each has half.
    const Budget budget_;
    Beam beam_;
    Funnel funnel_;
    std::vector<Method> methods_{{false, true, 0.2}, {true, true, 0.55}, {false, false, 0.2}, {true, false, 0.05}};
    // From nothing.
    unsigned best_of_beam_ = 0;
    unsigned best_of_funnel_ = 0;
    std::vector<Board> found_;
};

// As much of each board as uses no more than this many ones.
std::vector<Board> usable_parts(std::span<const Board> boards, unsigned ones) {
    std::vector<Board> parts;
    for (const Board& board : boards) {
        parts.push_back(cut_back(board, board.score()));
        while (parts.back().ones.size() > ones) parts.back() = cut_back(parts.back(), parts.back().score() - 1);
        static_cast<void>(moves_of(parts.back()));  // refuses it now if it is too large
    }
    std::ranges::stable_sort(parts, std::greater{}, &Board::score);
    return parts;
}

}  // namespace

std::vector<Board> hunt(const HuntOptions& options, const Budget& budget, const Progress& progress,
                        const std::function<void(const Board&)>& on_better) {
    std::atomic<bool> is_over = false;
    Pool pool{options.ones, [&](const Board& board) {
                  try {
                      on_better(board);
                  } catch (const std::runtime_error&) {
                      throw ReportFailed{std::current_exception()};
                  }
                  if (options.target && board.score() >= *options.target) is_over = true;
              }};
    const std::vector<Board> given = usable_parts(options.from, options.ones);
    Workers workers{budget};
    const Budget share = budget.share(workers.count());
    const Clock::time_point start = Clock::now();
    const auto search = [&](std::size_t task, unsigned) {
        Hunter hunter{options, given, pool, random_stream(options.seed, task), share, is_over};
        for (std::uint64_t done = 0; done < options.searches.value_or(~std::uint64_t{0}) && !is_over; ++done) {
            hunter.search_once();
            if (task == 0) report_progress(progress, "hunting", start, budget, done + 1, options.searches);
        }
    };
    try {
        for (const Board& board : given) pool.add(board);
        if (options.ones == 1) pool.add({});
        if (options.ones > 1) until_stopped([&] { workers.for_each(workers.count(), search); });
    } catch (const ReportFailed& failure) {
        std::rethrow_exception(failure.cause);
    }
    if (pool.best() == 0) budget.check();
    return pool.boards();
}

}  // namespace unvex::stones
