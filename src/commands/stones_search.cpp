#include <unvex/commands/stones_search.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <unvex/commands/stones_checkpoint.hpp>
#include <unvex/commands/stones_records.hpp>
#include <unvex/commands/stones_score.hpp>

namespace unvex::commands {
namespace {

using stones::Board;
using stones::Proof;

// The gaps between checkpoints double up to this, so that a short run has some too.
constexpr std::chrono::milliseconds first_gap{250};
constexpr std::chrono::milliseconds longest_gap{16'000};

Proof read_checkpoint(const Input& input) {
    return read_named(input.name, [&] { return proof_in(input.text); });
}

Proof checkpoint_of_job(const Input& input, const stones::ProofJob& job) {
    Proof proof = read_checkpoint(input);
    if (proof.job == job) return proof;
    throw InputError{located(input.name, 0, "this checkpoint is of another job, or another shard of it")};
}

// A scheduler may start a shard again while its first run is only paused, and that must not undo the second's work.
bool is_overtaken(const Proof& proof, const ProveRequest& request) {
    const std::optional<Input> saved = request.load();
    return saved && checkpoint_of_job(*saved, proof.job).tasks_done > proof.tasks_done;
}

}  // namespace

bool settles(const Proof& proof) {
    return proof.is_finished() && proof.job.shards == 1 &&
           (proof.job.up_to == 0 || proof.findings.best < proof.job.up_to);
}

std::vector<Board> boards_of(const Proof& proof) {
    std::vector<Board> boards(proof.findings.boards.begin(), proof.findings.boards.end());
    if (boards.empty()) boards.emplace_back();
    for (Board& board : boards) board = stones::with_spare_ones(std::move(board), proof.job.ones);
    return boards;
}

double estimated_hours(const Proof& proof) {
    return proof.estimated_seconds() / 3600;
}

Proof stones_prove(const ProveRequest& request, const Context& context) {
    const std::optional<Input> checkpoint = request.load();
    Proof proof = checkpoint ? checkpoint_of_job(*checkpoint, request.job) : Proof{.job = request.job};
    const std::string name = checkpoint ? checkpoint->name : "";
    // Now, so that a database that cannot be written is known before the work is done.
    std::optional<BoardStore> store;
    if (request.job.shards == 1) store.emplace(context).add({});

    const auto save = [&] {
        if (request.save && proof.started && !is_overtaken(proof, request)) request.save(checkpoint_of(proof));
    };
    Clock::time_point last_saved = Clock::now();
    auto gap = first_gap;
    const auto on_task = [&] {
        context.progress("proving", proof.tasks_done, proof.tasks);
        if (Clock::now() - last_saved < gap) return;
        save();
        last_saved = Clock::now();
        gap = std::min(2 * gap, longest_gap);
    };
    try {
        read_named(name, [&] { stones::prove(proof, context.budget, on_task); });
    } catch (const std::runtime_error&) {
        if (proof.tasks_done == 0 || proof.is_finished()) throw;
        save();
        context.notify(fmt::format(
            "{} of {} tasks are done, with {} the best so far. All shards together take about {:.3g} core-hours",
            proof.tasks_done, proof.tasks, proof.findings.best, estimated_hours(proof)));
        throw;
    }
    save();
    if (store && settles(proof)) store->add(boards_of(proof), true);
    return proof;
}

Proof stones_merge(std::span<const Input> shards, const Context& context) {
    std::vector<Proof> proofs(shards.size());
    std::ranges::transform(shards, proofs.begin(), read_checkpoint);
    Proof whole;
    try {
        whole = stones::merged(proofs);
    } catch (const InputError& error) {
        throw InputError{error.line() == 0 ? error.what() : located(shards[error.line() - 1].name, 0, error.what())};
    }
    if (settles(whole)) BoardStore{context}.add(boards_of(whole), true);
    return whole;
}

void stones_hunt(stones::HuntOptions options, std::span<const Input> from, const BoardSink& sink,
                 const Context& context) {
    for (const Input& input : from) {
        std::ranges::move(right_boards_in(input, context.budget), std::back_inserter(options.from));
    }
    Budget budget = context.budget;
    if (!budget.deadline && !options.searches) budget.deadline = Clock::now() + std::chrono::minutes{1};
    BoardStore store{context};
    const auto report = [&](const Board& board) {
        store.add({&board, 1}, false, options.seed);
        sink(stones::canonical(board));
    };
    store.add(stones::hunt(options, budget, context.progress, report), false, options.seed);
}

void stones_extend(unsigned ones, const stones::ExtendOptions& options, const BoardSink& sink, const Context& context) {
    if (ones < 2) throw InputError{"there is nothing to extend to fewer than 2 ones"};
    BoardStore store{context};
    std::vector<Board> boards;
    for (unsigned fewer = ones - 1; fewer > 0 && boards.empty(); --fewer) {
        for (StoredBoard& stored : store.best(fewer, options.keep)) boards.push_back(std::move(stored.board));
    }
    if (boards.empty()) boards.push_back(stones::with_spare_ones({}, 1));
    for (bool finished = true; finished && boards.front().ones.size() < ones;) {
        std::vector<Board> grown;
        finished =
            until_stopped([&] { stones::extend_by_one(boards, options, context.budget, context.progress, grown); });
        if (grown.empty()) context.budget.check();
        if (grown.empty()) throw LimitError{"no board could be given another one under these options and limits"};
        if (!finished) context.notify("stopped before every way to add this one was tried");
        store.add(grown);
        sink(stones::canonical(grown.front()));
        boards = std::move(grown);
    }
    if (boards.front().ones.size() < ones) context.budget.check();
}

}  // namespace unvex::commands
