#include <unvex/verbs/stones_text.hpp>

#include <fmt/core.h>

namespace unvex::verbs {

std::string headline_of(const stones::Board& board) {
    return fmt::format("{} {} {}", board.ones.size(), board.ones.size() == 1 ? "one reaches" : "ones reach",
                       board.score());
}

std::string text_of(const stones::Proof& proof) {
    const stones::ProofJob& job = proof.job;
    const stones::Findings& findings = proof.findings;
    std::string text;
    if (commands::settles(proof)) {
        const std::size_t boards = std::max<std::size_t>(1, findings.boards.size());
        text = fmt::format("a({}) = {}, proved: {} up to symmetry\n", job.ones, findings.best,
                           counted(boards, "best board"));
    } else if (job.shards > 1 && proof.tasks > 0) {
        text = fmt::format("a({}) >= {}, best-found in shard {}/{}. All shards together take about {:.3g} core-hours\n",
                           job.ones, findings.best, job.shard, job.shards, commands::estimated_hours(proof));
    } else {
        text = fmt::format("a({}) >= {}, best-found\n", job.ones, findings.best);
    }
    std::uint64_t all = 0;
    for (const auto& [score, count] : findings.positions) {
        text += fmt::format("positions that end in {}: {}\n", score, count);
        all += count;
    }
    if (all > 0) text += fmt::format("positions with no detached group: {}\n", all);
    for (const auto& [distance, found] : findings.detached) {
        text += fmt::format("detached at distance {}: {} starts, best {}\n", distance, found.starts, found.best);
    }
    return text;
}

std::string text_of(std::span<const commands::Record> records) {
    std::string text = "ones  published  stored\n";
    for (const auto& [ones, published, stored] : records) {
        text += fmt::format("{:4}  {:>9}  {:>6}", ones, published ? std::to_string(*published) : "-",
                            stored ? std::to_string(stored->board.score()) : "-");
        if (stored) {
            const storage::Result& result = stored->result;
            const bool is_new = published && stored->board.score() > *published;
            text += fmt::format("  {}{}  {}  {}{}", commands::status_of(result.proved),
                                is_new ? ", above the published" : "", result.found_at, result.command,
                                result.seed ? fmt::format(" (seed {})", *result.seed) : "");
        }
        text += '\n';
    }
    return text;
}

}  // namespace unvex::verbs
