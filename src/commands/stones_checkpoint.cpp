#include <unvex/commands/stones_checkpoint.hpp>

#include <unvex/commands/json.hpp>
#include <unvex/commands/stones_score.hpp>
#include <unvex/core/checksum.hpp>
#include <unvex/core/json_limits.hpp>

namespace unvex::commands {
namespace {

using stones::Board;
using stones::Proof;

constexpr std::string_view checkpoint_kind = "unvex stones proof";
constexpr int checkpoint_version = 1;
constexpr std::size_t most_values = 100'000;

std::string sum_of(const Json& json) {
    return checksum_text(json.dump());
}

Proof proof_of(const Json& json) {
    Proof proof{.job = {json.at("ones"), json.at("pruning"), json.at("up_to"), json.at("shard"), json.at("shards")},
                .plan = number_in(json.at("plan").get<std::string>()).value_or(0),
                .tasks = json.at("tasks"),
                .tasks_done = json.at("tasks_done"),
                .seconds = json.at("milliseconds").get<double>() / 1000,
                .started = true};
    for (const std::string text : json.at("boards")) proof.findings.add(right_boards_in({"a board", text}).front());
    json.at("positions").get_to(proof.findings.positions);
    for (const Json& row : json.at("detached")) proof.findings.detached[row.at(0)] = {row.at(1), row.at(2)};
    return proof;
}

}  // namespace

std::string checkpoint_of(const Proof& proof) {
    const stones::ProofJob& job = proof.job;
    Json json{{"kind", checkpoint_kind},
              {"version", checkpoint_version},
              {"ones", job.ones},
              {"pruning", job.pruning},
              {"up_to", job.up_to},
              {"shard", job.shard},
              {"shards", job.shards},
              {"plan", std::to_string(proof.plan)},
              {"tasks", proof.tasks},
              {"tasks_done", proof.tasks_done},
              {"milliseconds", static_cast<std::uint64_t>(proof.seconds * 1000)},
              {"boards", Json::array()},
              {"positions", proof.findings.positions},
              {"detached", Json::array()}};
    for (const Board& board : proof.findings.boards) {
        json["boards"].push_back(stones::written(board, stones::Format::contest));
    }
    for (const auto& [distance, found] : proof.findings.detached) {
        json["detached"].push_back({distance, found.starts, found.best});
    }
    json["checksum"] = sum_of(json);
    return json.dump() + "\n";
}

Proof proof_in(std::string_view text) {
    require_json_within(text, most_values);
    try {
        Json json = Json::parse(text);
        if (json.at("kind").get<std::string>() != checkpoint_kind) {
            throw InputError{"this is no checkpoint of `stones prove`"};
        }
        if (json.at("version") != checkpoint_version) throw InputError{"this checkpoint is of a later release"};
        const std::string sum = json.at("checksum");
        json.erase("checksum");
        if (sum != sum_of(json)) throw InputError{"this checkpoint is damaged: its checksum is wrong"};
        return proof_of(json);
    } catch (const Json::exception&) {
        throw InputError{"this is no checkpoint of `stones prove`, or it is damaged"};
    }
}

}  // namespace unvex::commands
