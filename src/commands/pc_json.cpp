#include <unvex/commands/pc_json.hpp>

#include <unvex/commands/json.hpp>
#include <unvex/pc/formats/notation.hpp>

namespace unvex::commands {
namespace {

Json json_of(const pc::FirstMove& first, const ChanceAnswer& answer) {
    Json json{{"piece", std::string{pc::letter_of(first.move.piece)}},
              {"hold", first.move.piece != answer.query.queue[1]},
              {"field", std::to_string(first.move.field.hash())},
              {"drawing", pc::drawing_of(answer.query.field, first.move.piece, first.cells)},
              {"wins", std::to_string(first.wins)}};
    if (answer.weighted) json["cost"] = std::to_string(first.cost);
    return json;
}

}  // namespace

std::string json_of(const ChanceAnswer& answer) {
    const pc::Solution& solution = answer.solution;
    Json json{{"queue", pc::letters_of(answer.query.queue)},        {"bag", pc::letters_of(answer.query.bag)},
              {"field", std::to_string(answer.query.field.hash())}, {"wins", std::to_string(answer.wins())},
              {"total", std::to_string(answer.query.sequences())},  {"status", "proved"}};
    if (answer.weighted) json["cost"] = std::to_string(solution.cost);
    if (answer.line != 0) json["line"] = answer.line;
    json["move"] = solution.best_move ? json_of(*solution.best_move, answer) : Json{};
    if (solution.first_moves) {
        json["moves"] = Json::array();
        for (const pc::FirstMove& first : *solution.first_moves) json["moves"].push_back(json_of(first, answer));
    }
    return one_line(json);
}

std::string json_of(const TableReport& report) {
    return one_line({{"path", report.path.string()},
                     {"bytes", std::to_string(report.bytes)},
                     {"fields", std::to_string(report.fields)},
                     {"classes", std::to_string(report.classes)},
                     {"class_moves", std::to_string(report.class_moves)}});
}

}  // namespace unvex::commands
