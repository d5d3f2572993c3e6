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

// Effort is counted in the positions that a funnel visits, of which there are about 10^8 a second.
constexpr double least_effort = 1e5;
constexpr double usual_effort = 3e7;
constexpr double effort_per_quota = 120;
constexpr double effort_per_width_and_number = 120;

// The first ones of a board give a funnel too few positions to fill its quota.
constexpr unsigned cheap_ones = 4;
constexpr unsigned numbers_per_one = 10;
constexpr std::size_t boards_per_search = 4;

// One kind of search, its share of the effort, and what it has had.
struct Method {
    bool funnel;
    bool from_nothing;
    double share;
    double effort = 0;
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
            *std::ranges::min_element(methods_, {}, [](const Method& one) { return one.effort / one.share; });
        const Board start = method.from_nothing ? Board{} : cut_back_somewhere();
        const double effort = effort_for(method);
        found_.clear();
        try {
            method.effort += least_effort + (method.funnel ? run_funnel(start, effort) : run_beam(start, effort));
        } catch (const LimitError&) {
            // If only the memory ran out, the other methods go on, and this one gets ever fewer turns.
            budget_.check();
            method.effort = 2 * method.effort + effort;
        }
        for (const Board& board : found_) pool_.add(board);
    }

private:
    double within(double least, double most) { return least + (most - least) * fraction(random_); }
    double about(double least, double most) { return least * std::pow(most / least, fraction(random_)); }

    // A funnel from nothing gains most from size, and the others from many tries.
    double effort_for(const Method& method) {
        if (method.funnel && method.from_nothing) return least_effort + 2 * method.effort;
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
            .share = 0.25 * between(0, 2, random_)};
        return static_cast<double>(funnel_.run(start, settings, random_));
    }

    double run_beam(const Board& start, double effort) {
        const auto numbers = static_cast<double>(numbers_per_one * (ones_ + 1 - start.ones.size()));
        const BeamSettings settings{
            .width =
                std::min(beam_.widest(), 1 + static_cast<std::size_t>(effort / effort_per_width_and_number / numbers)),
            .spread = random_() % 3 == 0 ? 3U : 2U,
            .taste = {.horizon = about(8, 30),
                      .horizon_growth = within(0, 0.15),
                      .second_cell = within(0.15, 0.55),
                      .third_cell = within(0, 0.15),
                      .run = within(0, 0.4),
                      .fresh_cell = within(0.4, 1.2),
                      .small_cell = within(0.05, 0.25),
                      .lasting = within(0.1, 0.7),
                      .goal = static_cast<unsigned>(numbers_per_one * ones_ * within(0.8, 1.05))},
            .crowding = about(0.2, 0.8),
            .noise = about(0.4, 1.6),
            .favour = within(0, 1.5)};
        beam_.run(moves_of(start), settings, random_);
        found_ = beam_.furthest(boards_per_search, random_);
        return effort;
    }

    unsigned ones_;
    std::span<const Board> given_;
    Pool& pool_;
    Random random_;
    // The beam and the funnel both keep their memory between runs, so each has half.
    const Budget budget_;
    Beam beam_;
    Funnel funnel_;
    std::vector<Method> methods_{{false, true, 0.3}, {true, true, 0.3}, {false, false, 0.3}, {true, false, 0.1}};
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
