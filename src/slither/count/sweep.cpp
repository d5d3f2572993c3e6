#include <unvex/slither/count/sweep.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>

namespace unvex::slither {
namespace {

constexpr std::string_view job_name = "the exact count";

// The most that planning holds for a state that it handles: its place in lists and sets, a sum and a slot.
constexpr std::size_t bytes_per_state = 64;

// A half with more states has a frontier too large for any machine, unless the other half is all but settled.
constexpr std::size_t most_states = std::size_t{1} << 23;

constexpr std::size_t states_per_work = 2;
constexpr std::size_t bytes_per_work = 256;

constexpr unsigned stretches_ahead = 8;
constexpr std::size_t wide_miss = 4;

void admit(std::size_t states, const Budget& budget) {
    if (states > most_states) throw LimitError{"the frontier of this board is too wide for an exact count"};
    budget.require_memory(states * bytes_per_state, job_name);
    budget.check();
}

}  // namespace

Sweep::Sweep(const Deducer& deducer, const SweepOptions& options, const Budget& budget) : grid_{deducer} {
    if (deducer.state() == Deducer::State::contradictory) return;
    const Size size = grid_.size();
    if (size.cols > widest) {
        throw LimitError{fmt::format("an exact count takes boards with a side of at most {} cells", widest)};
    }
    Stage& start = stages_.emplace_back(Stage{{}, {}, Counts{budget.instructions}, {}});
    start.plan.next = {{.rows = {Half{}}, .columns = {Half{}}, .live_rows = {1}, .live_columns = {1}}};
    start.counts.clear(start.plan.next, 1);
    *start.counts.tile(0, 0) = 1;

    Workers workers{budget};
    for (Stretch stretch{0, 0, (size.cols + 1) / 2}; stretch.row <= size.rows; stretch = after(stretch)) {
        advance(stretch, options, workers);
        options.progress("counting", after(stretch).row, size.rows + 1);
    }

    // No line goes below the last row, so one column is left at most.
    const Layer& layer = stages_.back().plan.next;
    if (layer.empty()) return;
    const auto closed = std::ranges::find(layer[0].rows, Half{.brackets = Half::closed});
    if (closed == layer[0].rows.end()) return;
    last_ = {0, static_cast<unsigned>(closed - layer[0].rows.begin()), 0};
    count_ = stages_.back().counts.at(last_.matrix, last_.row, last_.column);
    if (options.cap && count_ > *options.cap) count_ = *options.cap;
}

void Sweep::spend(std::uint64_t work, const SweepOptions& options) {
    work_ += work;
    if (work_ > options.work_limit) throw LimitError{"the exact count is more work than it was allowed"};
}

// Spares a hopeless board the time to fill the memory, by planning a few rows ahead without the numbers. Those would
// show some rows and columns to be empty, so this errs on the large side, and only a wide miss counts.
void Sweep::look_ahead(Layer layer, Stretch stretch, const Counts& counts, const Budget& budget) const {
    for (unsigned step = 0; step < stretches_ahead && stretch.row < grid_.size().rows; ++step) {
        for (Matrix& matrix : layer) {
            matrix.live_rows.assign(matrix.rows.size(), 1);
            matrix.live_columns.assign(matrix.columns.size(), 1);
        }
        stretch = after(stretch);
        layer = plan_stretch(layer, grid_, stretch, budget.instructions, [&](std::size_t states) {
                    admit(states, budget);
                }).next;
        budget.require_memory(counts.bytes_for(layer, 1) / wide_miss, job_name);
    }
}

Stretch Sweep::after(Stretch stretch) const {
    const unsigned others = grid_.size().cols + 1 - stretch.points;
    return stretch.is_left() ? Stretch{stretch.row, stretch.points, others} : Stretch{stretch.row + 1, 0, others};
}

void Sweep::advance(Stretch stretch, const SweepOptions& options, Workers& workers) {
    const Budget& budget = workers.budget();
    // Unless layers are kept, two stages take turns, and so keep their pages.
    Counts counts{budget.instructions};
    if (!options.keep_layers && stages_.size() == 2) {
        counts = std::move(stages_.front().counts);
        stages_.pop_front();
    }
    const Stage& before = stages_.back();
    std::size_t held = kept_bytes_ + before.counts.bytes();
    Plan plan = plan_stretch(before.plan.next, grid_, stretch, budget.instructions, [&](std::size_t states) {
        admit(states, budget);
        spend(states / states_per_work + 1, options);
        held += states * bytes_per_state;
        budget.require_memory(held + counts.bytes(), job_name);
    });
    for (unsigned limbs = before.counts.limbs();; ++limbs) {
        const std::size_t bytes = counts.bytes_for(plan.next, limbs);
        budget.require_memory(held + bytes + workers.count() * scratch_bytes(plan, counts.lanes(), limbs), job_name);
        spend(bytes / bytes_per_work, options);
        if (bytes > next_look_ahead_) {
            next_look_ahead_ = 2 * bytes;
            look_ahead(plan.next, stretch, counts, budget);
        }
        counts.clear(plan.next, limbs);
        if (run_plan(plan, before.counts, counts, options.cap, scratch_, workers)) break;
    }
    Stage& stage = stages_.emplace_back(Stage{stretch, std::move(plan), std::move(counts), {}});
    if (options.keep_layers) {
        kept_bytes_ = held;
        index_sources(stage);
    } else {
        stage.plan.programs.clear();
    }
}

void Sweep::index_sources(Stage& stage) {
    for (const Matrix& matrix : stage.plan.next) stage.sources.emplace_back(matrix.rows.size());
    for (unsigned matrix = 0; matrix < stage.plan.programs.size(); ++matrix) {
        std::vector<Program::Group>& groups = stage.plan.programs[matrix].groups;
        for (unsigned number = 0; number < groups.size(); ++number) {
            Program::Group& group = groups[number];
            std::ranges::sort(group.results, {}, &Program::Result::column);
            for (unsigned column = 0; column < group.rows.size(); ++column) {
                if (group.rows[column] != nowhere) {
                    stage.sources[group.matrix][group.rows[column]].push_back({matrix, number, column});
                }
            }
        }
    }
}

// An entry is a sum of entries of the layer before. Finds the one that holds the rank, and leaves the rank within it.
Sweep::Entry Sweep::trace_back(const Stage& stage, const Counts& before, Entry entry, mpz_class& rank) {
    std::vector<unsigned> values;
    for (const Source& source : stage.sources[entry.matrix][entry.row]) {
        const Program& program = stage.plan.programs[source.matrix];
        const std::vector<Program::Result>& results = program.groups[source.group].results;
        const auto result = std::ranges::lower_bound(results, entry.column, {}, &Program::Result::column);
        if (result != results.end() && result->column == entry.column) values.push_back(result->value);
        while (!values.empty()) {
            const unsigned value = values.back();
            values.pop_back();
            if (value >= program.inputs.size()) {
                const Program::Sum& sum = program.sums[value - program.inputs.size()];
                values.insert(values.end(), {sum.one, sum.other});
                continue;
            }
            const mpz_class count = before.at(source.matrix, program.inputs[value], source.column);
            if (rank < count) return {source.matrix, program.inputs[value], source.column};
            rank -= count;
        }
    }
    throw InternalError{"a count is not the sum of its parts"};
}

Loop Sweep::solution(mpz_class rank) const {
    const Size size = grid_.size();
    Loop loop(size.cells());
    Entry entry = last_;
    // From right to left, each vertical line leads into the loop or out of it.
    bool inside = false;
    for (std::size_t index = stages_.size() - 1; index > 0; --index) {
        const Stage& stage = stages_[index];
        const std::uint64_t lines = stage.plan.next[entry.matrix].columns[entry.column].lines;
        for (unsigned point = stage.stretch.points; point-- > 0;) {
            inside = inside != ((lines >> point & 1) != 0);
            if (inside) loop[grid_.original_cell(stage.stretch.row, stage.stretch.first + point - 1)] = 1;
        }
        entry = trace_back(stage, stages_[index - 1].counts, entry, rank);
    }
    return loop;
}

}  // namespace unvex::slither
