#include <unvex/commands/pc_chance.hpp>

#include <variant>

#include <fmt/core.h>

#include <unvex/commands/pc_table.hpp>
#include <unvex/pc/formats/batch.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/pc/formats/weights.hpp>

namespace unvex::commands {
namespace {

// A request's settings, read and ready to take a queue and a bag.
class Setting {
public:
    Setting(const ChanceSettings& settings, bool tree)
        : wanted_{.best_move = true, .every_first_move = settings.every_first_move, .tree = tree} {
        query_.field = pc::read_field(settings.field);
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
    query.queue = pc::read_queue(request.queue);
    query.bag = pc::read_bag(request.bag, query.queue);
    CachedTable cached{context};
    Workers workers{context.budget};
    return cached.use([&](const pc::Table&) { return setting.answer(query, cached.solver(), workers); });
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
    for (const Line& line : lines.first(headings)) {
        context.notify(located(batch.name, line.number, fmt::format("took {} for a title", in_quotes(line.text))));
    }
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
    CachedTable{context}.use([&](const pc::Table& table) {
        static_cast<void>(pc::find_start(table, setting.blank_query().field));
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
