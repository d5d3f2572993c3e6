#include <unvex/slither/p145/annealer.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace unvex::slither::p145 {
namespace {

// The weight of ambiguity rises again and again: while it is low the board gains ones, and then it has to settle.
constexpr double lowest_weight = 1.5;
constexpr double highest_weight = 4;
constexpr std::uint64_t moves_per_cycle = 700;
constexpr double temperature = 0.6;

// The chances that a move changes a clue where two solutions differ, that it turns another clue into a one, that it
// then pays with a three or a zero nearby, and that it allows new twos, which leave the loop the most freedom.
constexpr double mend_ambiguity = 0.3;
constexpr double gain_a_one = 0.8;
constexpr double pay_for_it = 0.4;
constexpr double allow_twos = 0.1;

constexpr unsigned most_freed = 3;
constexpr double solution_limit = 200;
constexpr std::size_t loops_kept = 8;

// A move that takes more work than this is given up.
constexpr std::uint64_t work_to_find = 4000;
constexpr std::uint64_t work_to_count = 16'000;
constexpr std::uint64_t work_per_solution = 300;

}  // namespace

Annealer::Annealer(Mode mode, Random& random, const Budget& budget) : mode_{mode}, random_{random}, budget_{budget} {
    blank_.deduce(Difficulty::normal);
    blank_.forget_steps();
    for (Clue clue = lowest_clue(mode); clue <= highest_clue; ++clue) any_clue_ |= with_clue[clue];
    while (!start()) budget.check();
}

Deducer Annealer::deduced(const Puzzle& board, std::span<const unsigned> freed, Patterns allowed) const {
    Deducer deducer = blank_;
    deducer.add_clues(board);
    for (const unsigned cell : freed) deducer.restrict_cell(cell, allowed);
    deducer.deduce(Difficulty::normal);
    return deducer;
}

// As many threes as fit, in a random order, since a random board has far too many solutions to count.
bool Annealer::start() {
    Puzzle board = Puzzle::blank(size);
    Loop loop(size.cells());
    std::array cells = clue_cells;
    shuffle(cells, random_);
    for (const unsigned cell : cells) {
        board.clues[cell] = 3;
        Search search{deduced(board, clue_cells, any_clue_), budget_};
        search.prefer(loop);
        if (search.find(work_to_find) == Search::Outcome::found) {
            loop = search.loop();
        } else {
            board.clues[cell] = no_clue;
        }
    }
    Search search{deduced(board, clue_cells, any_clue_), budget_};
    search.prefer(loop);
    if (search.find(work_to_count) != Search::Outcome::found) return false;
    for (const unsigned cell : clue_cells) board.clues[cell] = clue_under(search.loop(), size, cell);
    return accept_if_few(std::move(board), search, clue_cells, solution_limit);
}

// The clue cells nearest to a cell, by a distance with up to `spread` added at random, and `pull` taken off for a clue
// that is not a one.
std::vector<unsigned> Annealer::cells_near(unsigned centre, unsigned count, double spread, double pull) {
    std::array<std::pair<double, unsigned>, clue_count> ranked;
    std::ranges::transform(clue_cells, ranked.begin(), [&](unsigned cell) {
        const int down = static_cast<int>(cell / size.cols - centre / size.cols);
        const int across = static_cast<int>(cell % size.cols - centre % size.cols);
        return std::pair{std::sqrt(down * down + across * across) + spread * fraction(random_) -
                             (board_.clues[cell] != 1 ? pull : 0),
                         cell};
    });
    std::ranges::partial_sort(ranked, ranked.begin() + count);
    std::vector<unsigned> cells(count);
    std::ranges::transform(std::span{ranked}.first(count), cells.begin(), &std::pair<double, unsigned>::second);
    return cells;
}

unsigned Annealer::cell_to_change(const Loop& loop) {
    std::vector<unsigned> cells;
    if (chance(mend_ambiguity)) {
        const Loop& other = any_of(loops_);
        for (unsigned cell = 0; cell < size.cells(); ++cell) {
            if (loop[cell] != other[cell]) cells.push_back(cell);
        }
        if (!cells.empty()) return cells_near(any_of(cells), 1, 3, 0).front();
    }
    // The few clues that are not ones get half of the moves.
    const bool a_one = chance(0.5);
    std::ranges::copy_if(clue_cells, std::back_inserter(cells),
                         [&](unsigned cell) { return (board_.clues[cell] == 1) == a_one; });
    return cells.empty() ? any_of(clue_cells) : any_of(cells);
}

Clue Annealer::other_clue(Clue old) {
    if (old != 1 && chance(gain_a_one)) return 1;
    while (true) {
        const auto clue = static_cast<Clue>(between(lowest_clue(mode_), highest_clue, random_));
        if (clue != old && (clue != 2 || chance(allow_twos))) return clue;
    }
}

Annealer::Proposal Annealer::propose(const Loop& loop) {
    Proposal proposal{.board = board_, .changed = cell_to_change(loop), .freed = {}};
    const unsigned count = between(0, most_freed, random_);
    proposal.freed = cells_near(proposal.changed, count + 2, 8, 3);
    std::erase(proposal.freed, proposal.changed);
    const Clue clue = proposal.board.clues[proposal.changed] = other_clue(board_.clues[proposal.changed]);
    if (clue == 1 && chance(pay_for_it)) {
        proposal.board.clues[proposal.freed[count]] = mode_ == Mode::with_zeros && chance(0.5) ? 0 : 3;
    }
    proposal.freed.resize(count);
    for (const unsigned cell : proposal.freed) proposal.board.clues[cell] = no_clue;
    return proposal;
}

// The search has just found a solution of the board, without the clues of the freed cells. What it learned still holds.
bool Annealer::accept_if_few(Puzzle board, Search& search, std::span<const unsigned> freed, double most_solutions) {
    std::vector<Loop> loops;
    for (unsigned solutions = 1; solutions <= most_solutions; ++solutions) {
        if (loops.size() < loops_kept) loops.push_back(search.loop());
        search.exclude_found();
        for (const unsigned cell : std::exchange(freed, {})) search.restrict_cell(cell, with_clue[board.clues[cell]]);
        const Search::Outcome outcome = search.find(work_to_count + solutions * work_per_solution);
        if (outcome == Search::Outcome::paused) break;
        if (outcome == Search::Outcome::found) continue;
        board_ = std::move(board);
        solutions_ = solutions;
        loops_ = std::move(loops);
        return true;
    }
    return false;
}

void Annealer::move() {
    const double phase = static_cast<double>(moves_++ % moves_per_cycle) / moves_per_cycle;
    const double weight = lowest_weight * std::pow(highest_weight / lowest_weight, phase);
    // Drawn before the move, so that counting can stop as soon as the move has lost.
    const double threshold =
        ones_in(board_) - weight * std::log(solutions_) + temperature * std::log(fraction(random_));
    const Loop& loop = any_of(loops_);
    auto [board, changed, freed] = propose(loop);
    if (static_cast<double>(ones_in(board) + freed.size()) < threshold) return;

    const Deducer deducer = deduced(board, freed, chance(allow_twos) ? any_clue_ : any_clue_ & all_but(with_clue[2]));
    if (deducer.state() == Deducer::State::contradictory) return;
    Search search{deducer, budget_};
    search.prefer(loop);
    search.start_near(changed);
    if (search.find(work_to_find) != Search::Outcome::found) return;
    const Loop found = search.loop();
    for (const unsigned cell : freed) board.clues[cell] = clue_under(found, size, cell);
    const double most_solutions = std::min(solution_limit, std::exp((ones_in(board) - threshold) / weight));
    accept_if_few(std::move(board), search, freed, most_solutions);
}

}  // namespace unvex::slither::p145
