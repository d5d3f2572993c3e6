#include <unvex/pc/solver/solver.hpp>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>
#include <unvex/pc/check.hpp>
#include <unvex/pc/solver/save_costs.hpp>
#include <unvex/pc/solver/strategy.hpp>

namespace unvex::pc {
namespace {

// Roughly how many steps of descent take as long as a sweep. It steers effort, and never changes an answer.
std::uint64_t sweep_effort(const Game& game) {
    // A typical group's states in each layer, for a game from the empty field. Each piece already placed leaves a
    // fraction of them in reach.
    constexpr PerLayer<std::uint64_t> group_states{1, 25, 400, 3500, 12000, 18000, 9000, 1000, 100, 7, 1};
    constexpr PerLayer<std::uint64_t> reach{1, 4, 25, 150, 600, 2000, 4000, 4000, 4000, 4000, 4000};
    const GroupLayers groups = plan_groups(game);
    std::uint64_t effort = 0;
    for (unsigned layer = game.start().layer(); layer < leaf_layer(game); ++layer) {
        for (const Group& group : groups[layer]) {
            effort += 300 + group_states[layer] * (group.turns.size() + 3) / 4 / reach[game.start().layer()];
        }
    }
    return effort;
}

// Pieces that the bag could deal for the hidden slots before the last four, the hardest to place first.
std::vector<Piece> awkward_next_pieces(const Query& query) {
    using enum Piece;
    constexpr std::array awkward_first{S, Z, O, L, J, I, T};
    std::vector<Piece> pieces;
    for (Bag bag = query.bag; pieces.size() + 4 < query.hidden(); bag = bag.after_drawing(pieces.back())) {
        pieces.push_back(*std::ranges::find_if(awkward_first, [&](Piece piece) { return bag.contains(piece); }));
    }
    return pieces;
}

// Turns the least cost of one query into what was asked for, and has it checked.
template <typename Costs>
class Report {
public:
    Report(Costs& costs, const Failures& failures, const Query& query, const RealMoves& moves, const Checker& checker)
        : costs_{costs},
          query_{query},
          game_{failures.game()},
          moves_{moves},
          checker_{checker},
          strategy_{costs, game_, moves, failures.budget()} {}

    [[nodiscard]] Solution of(Cost cost, Wanted wanted, const Table& table) {
        Solution solution{.cost = cost, .best_move = {}, .first_moves = {}, .tree = {}};
        if (wanted.tree) {
            const Tree& tree = solution.tree.emplace(strategy_.tree_before_move(query_.field, game_.start(), cost));
            const std::uint32_t wins = checker_.check_tree(query_, tree, cost);
            if (!tree.moves.empty()) solution.best_move = checked(tree.moves.front(), cost, wins);
        } else if (wanted.best_move && cost < costs_.hopeless(game_.start())) {
            solution.best_move = priced(strategy_.most_promising_move(table, query_.field, cost), cost);
        }
        if (wanted.every_first_move) {
            std::vector<FirstMove>& first_moves = solution.first_moves.emplace();
            for (const RealMoves::Played& played : moves_.all(query_.field, game_.start())) {
                first_moves.push_back(priced(played, costs_.after_move(played.next, no_limit)));
            }
        }
        return solution;
    }

private:
    [[nodiscard]] FirstMove checked(Move move, Cost cost, std::uint32_t wins) const {
        return {.move = move, .cells = checker_.check_first_move(query_, move), .cost = cost, .wins = wins};
    }

    [[nodiscard]] FirstMove priced(const RealMoves::Played& played, Cost cost) {
        const std::optional<Cost> failed = costs_.failures_within(played.next, cost);
        // Weights that rival a failure may be worth a lost sequence, and then only the whole strategy tells.
        const Cost wins =
            failed ? query_.sequences() - *failed
                   : checker_.check_tree(query_, strategy_.tree_opening_with(query_.field, played, cost), cost);
        return checked(played.move, cost, static_cast<std::uint32_t>(wins));
    }

    Costs& costs_;
    const Query& query_;
    const Game& game_;
    const RealMoves& moves_;
    const Checker& checker_;
    Strategy<Costs> strategy_;
};

}  // namespace

Table::Entry find_start(const Table& table, Field field) {
    if (field == Field::four_line_clear()) throw InputError{"the field is already a perfect clear"};
    if (const std::optional<Table::Entry> entry = table.find(field)) return *entry;
    std::string reason = "it cannot be built from the empty field, or no pieces can clear it";
    if (const auto cells = static_cast<std::size_t>(std::popcount(field.hash())); cells % cells_per_piece != 0) {
        reason = fmt::format("its number of filled cells, {}, is not a multiple of 4", cells);
    } else if (const Field settled = field.after_filling(0); settled != field) {
        reason = fmt::format("cleared lines belong at the bottom, as in field {}", settled.hash());
    }
    throw InputError{fmt::format("field {} is not in the graph: {}", field.hash(), reason)};
}

// A descent is tried first, for a fraction of the time that a sweep would take. A sure win needs only one good move in
// each position, so a descent often finds it at once.
struct Solver::Parts {
    const Table& table;
    Method method;
    Kicks kicks{table.kicks()};
    RealMoves moves{table, kicks};
    Sweep sweep{};
    Checker checker{kicks};

    [[nodiscard]] Game game_of(const Query& query, std::span<const Piece> fixed = {}) const {
        require_queue_length(query.queue.size());
        return {query, find_start(table, query.field).class_id, table.summary().two_line_class, fixed};
    }

    // From any later field, few classes of the ranked layer are in reach anyway.
    [[nodiscard]] bool can_narrow(const Game& game) const {
        return method == Method::fastest && game.start().layer() == 0;
    }

    // Runs job(failures) without a sweep. Returns nothing if that takes more than `steps` and a sweep is possible.
    template <typename Job>
    auto by_descent(const Game& game, std::uint64_t steps, const Budget& budget, const Job& job)
        -> std::optional<std::invoke_result_t<Job, Failures&>> {
        const bool can_sweep = method != Method::descent && game.start().layer() + 1 < leaf_layer(game);
        if (can_sweep && method == Method::sweep) return std::nullopt;
        sweep.clear();
        try {
            Failures failures{game, table, sweep, budget, can_sweep ? steps : no_limit};
            return job(failures);
        } catch (const OutOfSteps&) {
            return std::nullopt;
        }
    }

    template <typename Job>
    auto by_sweep(const Game& game, Breadth breadth, std::size_t kept_bytes, Workers& workers, const Job& job) {
        sweep.run(game, breadth, table, kept_bytes, workers);
        Failures failures{game, table, sweep, workers.budget()};
        return job(failures);
    }
};

Solver::Solver(const Table& table, Method method) : parts_{new Parts{.table = table, .method = method}} {}

Solver::~Solver() = default;

Solution Solver::solve(const Query& query, Wanted wanted, Workers& workers) {
    const Game game = parts_->game_of(query);
    if (game.ends_early(game.start())) {
        if (wanted.tree) throw InputError{"the field is already the two-line clear, so there is no tree"};
        Solution over;
        if (wanted.every_first_move) over.first_moves.emplace();
        return over;
    }
    // Calls job(costs, failures) with the costs that the query asks to minimise.
    const auto with_costs = [&](const auto& job) {
        return [&, job](Failures& failures) {
            if (query.weights == nullptr) return job(failures, failures);
            SaveCosts costs{query, game, parts_->table, failures, workers.budget()};
            return job(costs, failures);
        };
    };
    const auto report = [&](auto& costs, const Failures& failures, Cost cost) {
        return Report{costs, failures, query, parts_->moves, parts_->checker}.of(cost, wanted, parts_->table);
    };
    const auto solve_exactly = with_costs([&](auto& costs, const Failures& failures) {
        return report(costs, failures, costs.before_move(game.start(), no_limit));
    });
    // Sound: play that reaches the lower bound is the best, however few moves were looked at.
    const auto reach_the_bound = with_costs([&](auto& costs, const Failures& failures) -> std::optional<Solution> {
        const Cost least = costs.least(game.start());
        if (costs.before_move(game.start(), least + 1) > least) return std::nullopt;
        return report(costs, failures, least);
    });

    const std::uint64_t effort = sweep_effort(game);
    const bool narrows = parts_->can_narrow(game) && !wanted.tree && !wanted.every_first_move;
    // With few hidden pieces, a narrow sweep finds a sure win sooner, and a large tree would use up the steps anyway.
    const bool large_tree = wanted.tree && query.sequences() > 200;
    const std::uint64_t steps = effort / ((narrows || large_tree) && query.hidden() <= 4 ? 64 : 12);
    if (auto solution = parts_->by_descent(game, steps, workers.budget(), solve_exactly)) return std::move(*solution);
    // Trees and weights go on to ask about deeper positions, and weights about far more. Beyond this, fresh memory
    // costs more than searching.
    const std::size_t most_kept = (query.weights != nullptr ? 192 : 96) * megabyte;
    const std::size_t kept_bytes =
        wanted.tree || query.weights != nullptr ? std::min({60 * effort, most_kept, workers.budget().memory / 4}) : 0;
    if (narrows) {
        if (auto solution = parts_->by_sweep(game, Breadth::promising, kept_bytes, workers, reach_the_bound)) {
            return std::move(*solution);
        }
    }
    return parts_->by_sweep(game, Breadth::all, kept_bytes, workers, solve_exactly);
}

bool Solver::is_certain(const Query& query, Workers& workers) {
    const Game game = parts_->game_of(query);
    if (game.ends_early(game.start())) return true;
    const auto job = [](Failures& failures) { return failures.before_move(failures.game().start(), 1) == 0; };
    const Game sample = parts_->game_of(query, awkward_next_pieces(query));
    const std::uint64_t effort = sweep_effort(game);
    const std::uint64_t sample_effort = sweep_effort(sample);
    if (const auto certain = parts_->by_descent(game, sample_effort / 24, workers.budget(), job)) return *certain;

    // Sound: a strategy that wins every sequence also wins those that start with given pieces. With a low see, one
    // such start nearly always refutes it, and its sweep has one bag where the whole game's has dozens.
    const bool samples = effort >= 2 * sample_effort;
    if (samples && !parts_->by_sweep(sample, Breadth::all, 0, workers, job)) return false;
    if (samples) {
        if (const auto certain = parts_->by_descent(game, effort / 3, workers.budget(), job)) return *certain;
    }
    if (parts_->can_narrow(game) && parts_->by_sweep(game, Breadth::promising, 0, workers, job)) return true;
    return parts_->by_sweep(game, Breadth::all, 0, workers, job);
}

}  // namespace unvex::pc
