#include <unvex/commands/stones_json.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>

#include <unvex/commands/json.hpp>
#include <unvex/core/checksum.hpp>
#include <unvex/core/text.hpp>

namespace unvex::commands {
namespace {

using stones::Board;
using stones::Proof;

constexpr std::string_view checkpoint_kind = "unvex stones proof";
constexpr int checkpoint_version = 1;

// Written directly, since a batch has millions of these and they hold only numbers.
std::string board_fields(const Board& board) {
    std::string text = fmt::format(R"("score":{})", board.score());
    for (const auto& [name, cells] : {std::pair{"ones", &board.ones}, {"path", &board.path}}) {
        text.append(",\"").append(name).append("\":[");
        for (const stones::Cell& cell : *cells) {
            fmt::format_to(std::back_inserter(text), FMT_COMPILE("[{},{}],"), cell.row, cell.col);
        }
        if (!cells->empty()) text.pop_back();
        text += ']';
    }
    return text;
}

std::string with_board(const Board& board, const Json& more) {
    return "{" + board_fields(board) + "," + one_line(more).substr(1);
}

const char* status_of(bool proved) {
    return proved ? "proved" : "best-found";
}

std::string sum_of(const Json& json) {
    const std::string text = json.dump();
    return fmt::format("{:016x}", checksum(std::as_bytes(std::span{text})));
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

std::string json_of(const Board& board, bool proved) {
    return fmt::format(R"({{{},"status":"{}"}})", board_fields(board), status_of(proved));
}

std::string json_of(const Board& board, const Proof& proof) {
    Json json{{"status", status_of(settles(proof))},
              {"boards", std::to_string(std::max<std::size_t>(1, proof.findings.boards.size()))}};
    if (proof.job.shards > 1 && proof.tasks > 0) json["estimated_core_hours"] = estimated_hours(proof);
    for (const auto& [score, count] : proof.findings.positions) {
        json["positions"][std::to_string(score)] = std::to_string(count);
    }
    for (const auto& [distance, found] : proof.findings.detached) {
        json["detached"][std::to_string(distance)] = {{"starts", std::to_string(found.starts)}, {"score", found.best}};
    }
    return with_board(board, json);
}

std::string json_of(const CheckedBoard& checked) {
    Json json{{"valid", !checked.fault}, {"line", checked.line}};
    if (checked.fault) {
        json.update({{"score", nullptr}, {"number", checked.fault->number}, {"fault", checked.fault->cause}});
    }
    return checked.board ? with_board(*checked.board, json) : one_line(json);
}

std::string json_of(const Record& record) {
    Json json{{"n", record.ones}, {"published", record.published ? Json(*record.published) : Json{}}};
    if (!record.stored) {
        json["score"] = nullptr;
        return one_line(json);
    }
    const storage::Result& result = record.stored->result;
    json.update({{"status", status_of(result.proved)},
                 {"command", result.command},
                 {"version", result.version},
                 {"seed", result.seed ? Json(*result.seed) : Json{}},
                 {"seconds", result.seconds},
                 {"found_at", result.found_at}});
    return with_board(record.stored->board, json);
}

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
    try {
        Json json = Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth <= 3; });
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
