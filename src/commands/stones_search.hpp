#pragma once

// The verbs that look for boards. Each board is in the results database before a sink or the caller sees it.

#include <functional>

#include <unvex/commands/context.hpp>
#include <unvex/stones/extend.hpp>
#include <unvex/stones/hunt/hunt.hpp>
#include <unvex/stones/prove/prove.hpp>

namespace unvex::commands {

struct ProveRequest {
    stones::ProofJob job;
    // What `save` was last given, by this run or by another, if anything.
    std::function<std::optional<Input>()> load = [] { return std::nullopt; };
    // Given the text of a checkpoint now and then, and however the proof ends.
    std::function<void(std::string_view)> save{};
};

// Whether the proof settles a(n), rather than a share of it or only its first numbers.
[[nodiscard]] bool settles(const stones::Proof& proof);

// The best boards, each with all its ones.
[[nodiscard]] std::vector<stones::Board> boards_of(const stones::Proof& proof);

// The thread-hours that all shards take together, going by the tasks that are done.
[[nodiscard]] double estimated_hours(const stones::Proof& proof);

// If the budget stops it, it tells how far it came, and throws.
[[nodiscard]] stones::Proof stones_prove(const ProveRequest& request, const Context& context);

[[nodiscard]] stones::Proof stones_merge(std::span<const Input> shards, const Context& context);

using BoardSink = std::function<void(const stones::Board&)>;

// Gives the sink each board that beats the last. Runs for a minute unless the budget or the options end it.
void stones_hunt(stones::HuntOptions options, std::span<const Input> from, const BoardSink& sink,
                 const Context& context);

// Grows the stored boards with the most ones below `ones`, and gives the sink the best of each round.
void stones_extend(unsigned ones, const stones::ExtendOptions& options, const BoardSink& sink, const Context& context);

}  // namespace unvex::commands
