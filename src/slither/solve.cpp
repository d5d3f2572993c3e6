#include <unvex/slither/solve.hpp>

#include <algorithm>
#include <bit>

#include <unvex/core/errors.hpp>
#include <unvex/slither/check.hpp>
#include <unvex/slither/count/sweep.hpp>
#include <unvex/slither/flips.hpp>
#include <unvex/slither/search/backbone.hpp>

namespace unvex::slither {
namespace {

// These steer effort only. The first three are work for each cell.
constexpr std::uint64_t first_turn = 300;
constexpr std::uint64_t narrowing_effort = 2000;
constexpr std::uint64_t listing_effort = 200'000;
constexpr unsigned always_narrow_enough = 14;
constexpr unsigned seldom_narrow_enough = 32;
constexpr unsigned few_solutions = 1000;

Deducer deduced(const Puzzle& puzzle, const Marks& marks = {}) {
    Deducer deducer{puzzle};
    if (!marks.empty()) deducer.add_marks(marks);
    deducer.deduce(Difficulty::hard);
    return deducer;
}

Loop checked(Loop loop, const Puzzle& puzzle) {
    check_solution(puzzle, loop);
    return loop;
}

unsigned shorter_side(const Puzzle& puzzle) {
    return std::min(puzzle.size.rows, puzzle.size.cols);
}

// Nothing if the frontier does not fit the work limit or the memory.
std::optional<Sweep> try_sweep(const Deducer& deducer, const SweepOptions& options, const Budget& budget) {
    try {
        return std::optional<Sweep>{std::in_place, deducer, options, budget};
    } catch (const LimitError&) {
        budget.check();
        return std::nullopt;
    }
}

// The search and the sweep are slow on opposite boards, so they take turns of growing length.
std::uint64_t find_up_to(const Puzzle& puzzle, const Deducer& deducer, std::uint64_t cap, std::vector<Loop>* loops,
                         const Budget& budget) {
    std::uint64_t found = 0;
    const auto take = [&](const Loop& loop) {
        check_solution(puzzle, loop);
        ++found;
        if (loops == nullptr) return;
        budget.require_memory(found * loop.size(), "keeping the solutions");
        loops->push_back(loop);
    };
    if (deducer.state() == Deducer::State::solved && cap > 0) take(enclosed_by(deducer.marks(), puzzle.size));
    if (deducer.state() != Deducer::State::open) return found;

    Search search{deducer, budget};
    const bool take_turns = shorter_side(puzzle) < seldom_narrow_enough || cap > few_solutions;
    for (std::uint64_t turn = take_turns ? first_turn * puzzle.size.cells() : Search::no_pause; found < cap;) {
        const Search::Outcome outcome = search.find(turn);
        if (outcome == Search::Outcome::exhausted) break;
        if (outcome == Search::Outcome::found) {
            take(search.loop());
            search.exclude_found();
        } else if (const auto sweep =
                       try_sweep(deducer, {.cap = cap, .keep_layers = loops != nullptr, .work_limit = turn}, budget)) {
            if (loops == nullptr) return sweep->count().get_ui();
            loops->clear();
            for (found = 0; found < sweep->count(); budget.check()) take(sweep->solution(found));
            break;
        } else {
            turn *= 4;
        }
    }
    return found;
}

// A wide board fits the sweep only if most of it is settled, so it is worth proving what its solutions share.
Deducer narrowed(const Puzzle& puzzle, const Budget& budget) {
    Deducer deducer = deduced(puzzle);
    if (deducer.state() != Deducer::State::open || shorter_side(puzzle) <= always_narrow_enough ||
        puzzle.clue_count() == 0) {
        return deducer;
    }
    const std::uint64_t work_limit = narrowing_effort * puzzle.size.cells();
    Search search{deducer, budget};
    const Search::Outcome outcome = search.find(work_limit);
    if (outcome == Search::Outcome::found) prove_shared_edges(search, puzzle, search.loop(), work_limit);
    // With no solution, any marks are true of all solutions, and these leave the sweep nothing to do.
    deducer.add_marks(outcome == Search::Outcome::exhausted ? Marks(puzzle.size.edges(), Mark::cross) : search.facts());
    deducer.deduce(Difficulty::hard);
    return deducer;
}

// All solutions of a board that is wider than this, if they are few.
std::optional<std::vector<Loop>> few_of_wide_board(const Puzzle& puzzle, unsigned width, const Budget& budget) {
    if (shorter_side(puzzle) <= width) return std::nullopt;
    std::vector<Loop> loops = first_solutions(puzzle, few_solutions + 1, budget);
    return loops.size() <= few_solutions ? std::optional{std::move(loops)} : std::nullopt;
}

}  // namespace

std::vector<Loop> first_solutions(const Puzzle& puzzle, unsigned limit, const Budget& budget, const Marks& marks) {
    std::vector<Loop> loops;
    find_up_to(puzzle, deduced(puzzle, marks), limit, &loops, budget);
    return loops;
}

std::uint64_t count_up_to(const Puzzle& puzzle, std::uint64_t cap, const Budget& budget) {
    if (cap <= few_solutions) return find_up_to(puzzle, deduced(puzzle), cap, nullptr, budget);
    const std::vector<Loop> loops = first_solutions(puzzle, 1, budget);
    if (loops.empty()) return 0;
    if (independent_flips(puzzle, loops[0]) >= std::bit_width(cap)) return cap;
    return find_up_to(puzzle, narrowed(puzzle, budget), cap, nullptr, budget);
}

mpz_class count_exactly(const Puzzle& puzzle, const Budget& budget, const Progress& progress) {
    if (const auto loops = few_of_wide_board(puzzle, Sweep::widest, budget)) return loops->size();
    const Deducer deducer = narrowed(puzzle, budget);
    if (deducer.state() != Deducer::State::open) return find_up_to(puzzle, deducer, 1, nullptr, budget);
    return Sweep{deducer, {.progress = progress}, budget}.count();
}

void list_solutions(const Puzzle& puzzle, std::uint64_t limit, const Budget& budget, const LoopSink& sink) {
    if (limit <= few_solutions) {
        for (const Loop& loop : first_solutions(puzzle, static_cast<unsigned>(limit), budget)) sink(loop);
        return;
    }
    const Deducer deducer = narrowed(puzzle, budget);
    const SweepOptions options{.cap = limit, .keep_layers = true, .work_limit = listing_effort * puzzle.size.cells()};
    if (const auto sweep = try_sweep(deducer, options, budget)) {
        for (std::uint64_t rank = 0; rank < sweep->count(); ++rank) {
            budget.check();
            sink(checked(sweep->solution(rank), puzzle));
        }
        return;
    }
    Search search{deducer, budget};
    for (std::uint64_t found = 0; found < limit && search.find() == Search::Outcome::found; ++found) {
        sink(checked(search.loop(), puzzle));
        search.exclude_found();
    }
}

void sample_solutions(const Puzzle& puzzle, std::uint64_t draws, std::uint64_t seed, const Budget& budget,
                      const LoopSink& sink) {
    const auto draw_from = [&](const mpz_class& count, const auto& solution) {
        gmp_randclass random{gmp_randinit_mt};
        random.seed(seed);
        for (std::uint64_t draw = 0; draw < draws && count > 0; ++draw) {
            budget.check();
            sink(checked(solution(random.get_z_range(count)), puzzle));
        }
    };
    // A sweep that keeps its layers is costly long before it is impossible.
    if (const auto loops = few_of_wide_board(puzzle, always_narrow_enough, budget)) {
        return draw_from(loops->size(), [&](const mpz_class& rank) { return (*loops)[rank.get_ui()]; });
    }
    const Sweep sweep{narrowed(puzzle, budget), {.keep_layers = true}, budget};
    return draw_from(sweep.count(), [&](const mpz_class& rank) { return sweep.solution(rank); });
}

Marks shared_marks(const Puzzle& puzzle, const Loop& solution, const Budget& budget, const Marks& marks) {
    Search search{deduced(puzzle, marks), budget};
    prove_shared_edges(search, puzzle, solution, Search::no_pause, marks);
    return search.facts();
}

}  // namespace unvex::slither
