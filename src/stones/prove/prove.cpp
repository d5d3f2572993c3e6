#include <unvex/stones/prove/prove.hpp>

#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/stones/check.hpp>
#include <unvex/stones/prove/plan.hpp>
#include <unvex/stones/swarm/swarm.hpp>

namespace unvex::stones {
namespace {

// Plays tasks out on one thread. The swarm takes over once a position has no symmetry and at most one one to place.
class Prover {
public:
    Prover(const ProofJob& job, const Plan& plan, const Budget& budget)
        : job_{job},
          plan_{plan},
          ceiling_{job.up_to == 0 ? score_assumed_unreached : job.up_to},
          swarm_{Swarm::make(Swarm::Lanes::narrow, job.pruning, [this](const Board& board) { keep(board); }, budget)} {}

    [[nodiscard]] Findings of_trunk() {
        start(1);
        for (const Plan::Node& node : plan_.trunk().subspan(1)) {
            plan_.go_to(node, field_);
            note_position();
        }
        return conclude({});
    }

    // Boards below the floor are of no interest.
    [[nodiscard]] Findings of_task(std::size_t number, unsigned floor) {
        start(floor);
        const std::span<const Plan::Node> branches = plan_.task(number);
        for (std::size_t index = 0; index < branches.size(); ++index) {
            if (index > 0 && branches[index].parent == branches[index - 1].parent) {
                field_.take_back();
                field_.play(branches[index].move);
            } else {
                plan_.go_to(branches[index], field_);
            }
            explore(branches[index].symmetries);
        }
        return conclude(branches);
    }

private:
    void start(unsigned floor) {
        findings_ = {};
        findings_.best = floor;
        visits_.assign(ceiling_ + 1, 0);
        swarm_->reset(floor, ceiling_);
    }

    // Boards that the ceiling cuts off are too many to list, so a task keeps one.
    void keep(const Board& board) {
        if (board.score() < ceiling_ || findings_.best < ceiling_ || findings_.boards.empty()) findings_.add(board);
    }

    void note_position() {
        if (field_.score() > ceiling_) return;
        ++visits_[field_.score()];
        if (field_.score() >= findings_.best) keep(field_.board());
    }

    void explore(Symmetries before) {
        const unsigned ones_left = job_.ones - field_.ones();
        if (field_.score() > ceiling_) return;
        if (before == no_symmetry && ones_left <= 1) return swarm_->add(field_.board(), ones_left);
        note_position();
        for_each_attached_move(field_, ones_left, before, [&](Field::Move move, Symmetries after) {
            field_.play(move);
            explore(after);
            field_.take_back();
        });
    }

    Findings conclude(std::span<const Plan::Node> branches) {
        if (!swarm_->finish() || findings_.best >= score_assumed_unreached) {
            throw CheckFailure{fmt::format("a score of {} was reached, which the proof's distances do not allow for",
                                           score_assumed_unreached)};
        }
        if (job_.pruning) return std::move(findings_);
        const unsigned detached = branches.empty() ? 0 : branches[0].detached;
        std::ranges::transform(swarm_->visits(), visits_, visits_.begin(), std::plus{});
        for (unsigned score = 0; score < visits_.size(); ++score) {
            if (visits_[score] == 0) continue;
            if (detached == 0) findings_.positions[score] = visits_[score];
            if (detached != 0) findings_.detached[detached] = {branches.size(), score};
        }
        return std::move(findings_);
    }

    const ProofJob& job_;
    const Plan& plan_;
    unsigned ceiling_;
    Field field_{score_assumed_unreached + 1};
    std::unique_ptr<Swarm> swarm_;
    Findings findings_;
    std::vector<std::uint64_t> visits_;
};

}  // namespace

void Findings::add(const Board& board) {
    if (board.score() < best) return;
    if (board.score() > best) boards.clear();
    best = board.score();
    check_board(board);
    boards.insert(canonical(board));
}

void Findings::add(const Findings& other) {
    for (const Board& board : other.boards) add(board);
    for (const auto& [score, count] : other.positions) positions[score] += count;
    for (const auto& [distance, found] : other.detached) {
        detached[distance] = {detached[distance].starts + found.starts, std::max(detached[distance].best, found.best)};
    }
}

void prove(Proof& proof, const Budget& budget, const std::function<void()>& on_task) {
    const ProofJob& job = proof.job;
    const Plan plan{job.ones, budget};
    const std::uint64_t tasks = (plan.tasks() + job.shards - job.shard) / job.shards;
    if (proof.started && (proof.plan != plan.fingerprint() || proof.tasks != tasks || proof.tasks_done > tasks)) {
        throw InputError{"this was started by a version that cuts the work up differently"};
    }
    proof.all_tasks = plan.tasks();
    if (!proof.started) {
        proof.plan = plan.fingerprint();
        proof.tasks = tasks;
        if (job.shard == 1) proof.findings = Prover{job, plan, budget}.of_trunk();
        proof.started = true;
    }

    Workers workers{budget};
    const Budget share = budget.share(workers.count());
    std::vector<std::unique_ptr<Prover>> provers(workers.count());
    std::atomic<unsigned> floor = proof.findings.best;
    const std::uint64_t first = proof.tasks_done;
    const auto run = [&](std::size_t task, unsigned worker) {
        if (!provers[worker]) provers[worker] = std::make_unique<Prover>(job, plan, share);
        const Clock::time_point start = Clock::now();
        Findings findings = provers[worker]->of_task((first + task) * job.shards + job.shard - 1, floor);
        return std::pair{std::move(findings), seconds_since(start)};
    };
    workers.in_order(proof.tasks - first, run, [&](std::size_t, const std::pair<Findings, double>& done) {
        proof.findings.add(done.first);
        proof.seconds += done.second;
        ++proof.tasks_done;
        floor = proof.findings.best;
        on_task();
    });
}

Proof merged(std::span<const Proof> shards) {
    Proof whole{.job = shards.front().job, .plan = shards.front().plan, .started = true};
    std::set<unsigned> seen;
    for (std::size_t index = 0; index < shards.size(); ++index) {
        const Proof& shard = shards[index];
        whole.job.shard = shard.job.shard;
        if (shard.job != whole.job || shard.plan != whole.plan) {
            throw InputError{"this shard is of another job than the first", index + 1};
        }
        if (!seen.insert(shard.job.shard).second) {
            throw InputError{fmt::format("shard {}/{} is given twice", shard.job.shard, shard.job.shards), index + 1};
        }
        if (!shard.is_finished()) {
            throw InputError{
                fmt::format("this shard is unfinished: it has done {} of {} tasks", shard.tasks_done, shard.tasks),
                index + 1};
        }
        whole.findings.add(shard.findings);
        whole.all_tasks = whole.tasks_done = whole.tasks += shard.tasks;
        whole.seconds += shard.seconds;
    }
    if (seen.size() < whole.job.shards) {
        unsigned missing = 1;
        while (seen.contains(missing)) ++missing;
        throw InputError{
            fmt::format("only {} of {} shards are given: shard {} is missing", seen.size(), whole.job.shards, missing)};
    }
    whole.job.shard = whole.job.shards = 1;
    return whole;
}

}  // namespace unvex::stones
