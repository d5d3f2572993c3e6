#include <unvex/commands/stones_json.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>

#include <unvex/commands/json.hpp>

namespace unvex::commands {
namespace {

using stones::Board;
using stones::Proof;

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

}  // namespace unvex::commands
