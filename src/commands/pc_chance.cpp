#include <unvex/commands/pc_chance.hpp>

#include <variant>

#include <fmt/core.h>

#include <unvex/commands/pc_situation.hpp>
#include <unvex/commands/pc_table.hpp>
#include <unvex/pc/formats/batch.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/pc/formats/weights.hpp>
#include <unvex/pc/table/build.hpp>

namespace unvex::commands {
namespace {

// With the full rows at the bottom.
pc::Field start_of(const Input& input) {
    Situation situation{input, {}, {}, {}, {}};
    const pc::Grid grid = read_grid(situation);
    if (grid.height() > pc::Field::height) {
        throw InputError{fmt::format("the field is {} rows high, and a clear here has 4", grid.height())};
    }
    const pc::Field field = pc::Field{grid.hash()}.after_filling(0);
    if (const auto cells = static_cast<std::size_t>(std::popcount(field.hash())); cells % pc::cells_per_piece != 0) {
        throw InputError{fmt::format("the field's number of filled cells, {}, is not a multiple of 4", cells)};
    }
    if (field == pc::Field::four_line_clear()) throw InputError{"the field is already a perfect clear"};
    return field;
}

// Runs job(table) on the table in the cache if that has the field, and else on one that is built for it.
template <typename Job>
auto with_table_for(pc::Field field, std::optional<pc::KickName> kicks, const Context& context, const Job& job) {
    // From here on, a table of its own is built far sooner than the whole.
    constexpr unsigned pieces_for_own_table = 2;
    CachedTable cached{context};
    if (kicks.value_or(pc::usual_kicks) == pc::usual_kicks &&
        (field.placed() < pieces_for_own_table || cached.exists()) &&
        cached.use([&](const pc::Table& table) { return table.find(field).has_value(); })) {
        return cached.use(job);
    }
    return job(pc::table_from(field, kicks.value_or(pc::usual_kicks), context.budget, context.progress));
}

// A request's settings, read and ready to take a queue and a bag.
class Setting {
public:
    Setting(const ChanceSettings& settings, bool tree)
        : wanted_{.best_move = true, .every_first_move = settings.every_first_move, .tree = tree} {
        query_.field = start_of(settings.field);
        query_.two_line = settings.two_line;
        if (const std::optional<Input>& input = settings.weights) {
            weights_ =
                std::make_unique<pc::Weights>(read_named(input->name, [&] { return pc::read_weights(input->text); }));
            query_.weights = weights_.get();
        }
    }

    [[nodiscard]] const pc::Query& blank_query() const { return query_; }

    [[nodiscard]] ChanceAnswer answer(pc::Query query, pc::Solver& solver, Workers& workers) const {
        pc::Solution solution = solver.solve(query, wanted_, workers);
        query.weights = nullptr;
        return {.query = std::move(query), .weighted = weights_ != nullptr, .solution = std::move(solution)};
    }

private:
    pc::Wanted wanted_;
    pc::Query query_;
    std::unique_ptr<pc::Weights> weights_;
};

ChanceAnswer answer_one(const ChanceRequest& request, bool tree, const Context& context) {
    const Setting setting{request.settings, tree};
    pc::Query query = setting.blank_query();
    query.queue = read_named("queue", [&] { return pc::read_queue(request.queue); });
    query.bag = read_named("bag", [&] { return pc::read_bag(request.bag, query.queue); });
    Workers workers{context.budget};
    return with_table_for(query.field, request.settings.kicks, context, [&](const pc::Table& table) {
        pc::Solver solver{table};
        return setting.answer(query, solver, workers);
    });
}

// What one thread of a batch works with.
struct Lane {
    Lane(const pc::Table& table, const Budget& budget) : solver{table}, workers{budget} {}

    pc::Solver solver;
    Workers workers;
};

std::span<const Line> query_lines(std::span<const Line> lines, const Input& batch, const Context& context) {
    const std::size_t headings = pc::heading_lines(lines);
    if (headings == lines.size()) {
        throw InputError{located(batch.name, 0, "there are no queries: a line is a queue and a bag")};
    }
    for (const Line& line : lines.first(headings)) note_title(batch.name, line, context);
    return lines.subspan(headings);
}

}  // namespace

ChanceAnswer pc_chance(const ChanceRequest& request, const Context& context) {
    return answer_one(request, false, context);
}

ChanceAnswer pc_tree(const ChanceRequest& request, const Context& context) {
    return answer_one(request, true, context);
}

void pc_chance_batch(const Input& batch, const ChanceSettings& settings, const BatchSink& sink,
                     const Context& context) {
    using Outcome = std::variant<ChanceAnswer, std::string>;
    const Setting setting{settings, false};
    const std::vector<Line> all_lines = read_named(batch.name, [&] { return lines_of(batch.text); });
    const std::span<const Line> lines = query_lines(all_lines, batch, context);
    std::size_t reported = 0;

    // If the table has to be mended midway, this goes on from the first line that was not reported.
    with_table_for(setting.blank_query().field, settings.kicks, context, [&](const pc::Table& table) {
        const std::span<const Line> rest = lines.subspan(reported);
        Workers workers{context.budget};
        const Budget lane_budget = rest.size() == 1 ? context.budget : context.budget.share(workers.count());
        std::vector<std::unique_ptr<Lane>> lanes(workers.count());
        const auto solve = [&](std::size_t task, unsigned worker) -> Outcome {
            if (!lanes[worker]) lanes[worker] = std::make_unique<Lane>(table, lane_budget);
            try {
                ChanceAnswer answer = setting.answer(pc::read_batch_line(rest[task].text, setting.blank_query()),
                                                     lanes[worker]->solver, lanes[worker]->workers);
                answer.line = rest[task].number;
                return answer;
            } catch (const InputError& error) {
                return located(batch.name, rest[task].number, error.what());
            }
        };
        workers.in_order(rest.size(), solve, [&](std::size_t, const Outcome& outcome) {
            if (const auto* answer = std::get_if<ChanceAnswer>(&outcome)) sink.answer(*answer);
            if (const auto* message = std::get_if<std::string>(&outcome)) sink.bad_line(*message);
            context.progress("answering", ++reported, lines.size());
        });
    });
}

}  // namespace unvex::commands
