#include <unvex/commands/slither_json.hpp>

#include <algorithm>

#include <unvex/commands/json.hpp>
#include <unvex/core/json_limits.hpp>
#include <unvex/slither/formats/cells.hpp>
#include <unvex/slither/formats/names.hpp>
#include <unvex/slither/formats/one_line.hpp>

namespace unvex::commands {
namespace {

using slither::Entry;
using slither::letters_of;

Json puzzle_json(const std::string& name, const slither::Puzzle& puzzle) {
    return {{"name", name}, {"rows", puzzle.size.rows}, {"cols", puzzle.size.cols}, {"cells", letters_of(puzzle)}};
}

Json solved_json(const Entry& entry, const SolveAnswer& answer) {
    Json json = puzzle_json(entry.name, entry.puzzle);
    json["verdict"] = verdict_of(answer);
    json["inside"] = answer.loops.empty() ? Json{} : Json(letters_of(answer.loops[0]));
    if (answer.loops.size() > 1) json["second"] = letters_of(answer.loops[1]);
    return json;
}

Json cell_json(slither::Size size, unsigned cell) {
    return {{"row", cell / size.cols + 1}, {"col", cell % size.cols + 1}};
}

Json marks_json(slither::Size size, const slither::Marks& marks) {
    std::string letters;
    for (const slither::Mark mark : marks) letters += ".10"[static_cast<std::size_t>(mark)];
    return {{"horizontal", letters.substr(0, size.horizontal_edges())},
            {"vertical", letters.substr(size.horizontal_edges())}};
}

Json hint_json(slither::Size size, const slither::Hint& hint) {
    Json marks = Json::array();
    for (const auto& [edge, mark] : hint.marks) {
        const auto [cell, side] = slither::side_of_cell(size, edge);
        marks.push_back(cell_json(size, cell));
        marks.back()["side"] = slither::side_names[side];
        marks.back()["mark"] = mark == slither::Mark::line ? "line" : "cross";
    }
    return {{"difficulty", slither::difficulty_name(hint.level)}, {"marks", marks}, {"reason", hint.reason}};
}

std::string with_status(Json json, bool proved = true) {
    json["status"] = status_of(proved);
    return one_line(json);
}

Entry entry_of(const nlohmann::json& json) {
    const auto text_of = [&](const char* key) -> std::string {
        const auto value = json.value(key, nlohmann::json{});
        if (value.is_string()) return value.get<std::string>();
        return value.is_number() ? value.dump() : "";
    };
    const std::array fields{text_of("rows"), text_of("cols"), text_of("cells"), text_of("inside")};
    const std::vector<std::string_view> words(fields.begin(), fields.end());
    std::optional<Entry> entry = slither::read_list_line(words);
    if (!entry) throw InputError{"a puzzle in JSON needs `rows`, `cols`, and `cells` with a letter for each cell"};
    entry->name = text_of("name");
    return *entry;
}

// A name may hold a `#`, so a comment is a whole line.
bool is_comment(std::string_view line) {
    line = trimmed(line);
    return line.empty() || line.starts_with('#') || line.starts_with("//");
}

}  // namespace

std::string json_of(const Entry& entry, const CountAnswer& answer) {
    return with_status({{"name", entry.name}, {"count", answer.count}, {"capped", answer.reached_cap}});
}

std::string json_of(const Entry& entry, const SolveAnswer& answer) {
    return with_status(solved_json(entry, answer));
}

std::string json_of(const Entry& entry, const OneSolution& answer) {
    return with_status({{"name", entry.name}, {"number", answer.number}, {"inside", letters_of(answer.loop)}});
}

std::string json_of(const Entry& entry, const GenerateAnswer& answer) {
    Json json = puzzle_json(entry.name, entry.puzzle);
    json.update({{"clues", entry.puzzle.clue_count()},
                 {"difficulty", slither::difficulty_name(answer.difficulty)},
                 {"seed", answer.seed},
                 {"url", slither::url_of(entry.puzzle)},
                 {"inside", letters_of(answer.solution)}});
    return with_status(json);
}

std::string json_of(const Entry& entry, const RateAnswer& answer) {
    const bool unique = answer.solved.loops.size() == 1;
    Json json{{"name", entry.name},
              {"verdict", verdict_of(answer.solved)},
              {"difficulty", unique ? Json(slither::difficulty_name(answer.rating.difficulty)) : Json{}}};
    if (!unique) return with_status(json);
    for (const slither::Difficulty level : slither::all_difficulties) {
        json["edges"][std::string{slither::difficulty_name(level)}] =
            answer.rating.edges[static_cast<std::size_t>(level)];
    }
    json["trials"] = answer.rating.failed_trials;
    return with_status(json);
}

std::string json_of(const Entry& entry, const MinimizeAnswer& answer) {
    Json json = puzzle_json(entry.name, answer.puzzle);
    json.update(
        {{"clues", answer.puzzle.clue_count()}, {"dropped", entry.puzzle.clue_count() - answer.puzzle.clue_count()}});
    return with_status(json, answer.minimal);
}

std::string json_of(const Entry& entry, const AmbiguityAnswer& answer) {
    Json json = solved_json(entry, answer.solved);
    if (answer.shared.empty()) return with_status(json);
    json["shared"] = marks_json(entry.puzzle.size, answer.shared);
    Json& clues = json["settling_clues"] = Json::array();
    for (const auto& [cell, clue] : answer.settlement.clues) {
        clues.push_back(cell_json(entry.puzzle.size, cell));
        clues.back()["clue"] = clue;
    }
    return with_status(json);
}

std::string json_of(const Entry& entry, const VerifyAnswer& answer) {
    return with_status({{"name", entry.name}, {"verdict", verdict_of(answer)}, {"faults", answer.faults}});
}

std::string json_of(const Entry& entry, const HintAnswer& answer) {
    Json hints = Json::array();
    for (const slither::Hint& hint : answer.hints) hints.push_back(hint_json(entry.puzzle.size, hint));
    return with_status({{"name", entry.name},
                        {"verdict", verdict_of(answer.check)},
                        {"faults", answer.check.faults},
                        {"hints", hints}});
}

std::string json_of(const Entry& entry, const ConvertAnswer& answer) {
    Json json = puzzle_json(entry.name, entry.puzzle);
    json["text"] = answer.text;
    return one_line(json);
}

std::string json_of(const slither::p145::Verdict& verdict) {
    Json json{{"exit", static_cast<int>(verdict.status)}, {"message", verdict.line}, {"score", verdict.score}};
    if (verdict.status == slither::p145::Verdict::Status::points) {
        json.update({{"count", std::to_string(verdict.solutions)}, {"ones", verdict.ones}});
    }
    return with_status(json);
}

std::string json_of(const DesignAnswer& answer) {
    Json json = puzzle_json("p145", answer.board);
    json.update({{"mode", static_cast<int>(answer.options.mode)},
                 {"ones", answer.verdict.ones},
                 {"score", answer.verdict.score},
                 {"seed", answer.options.seed},
                 {"output", slither::p145::output_of(answer.board)}});
    return with_status(json, false);
}

bool is_json(std::string_view text) {
    constexpr std::size_t enough = 4096;
    for (const Line& line : whole_lines_of(text.substr(0, enough))) {
        const std::string_view start = trimmed(line.text);
        if (!is_comment(start)) return start.starts_with('{') || start.starts_with("[{") || start == "[";
    }
    return false;
}

void read_json_entries(std::string_view text, const slither::EntrySink& sink) {
    // As many as the settling clues of the largest board.
    constexpr std::size_t most_values = std::size_t{5} * slither::most_cells;
    for (const auto& [number, line] : whole_lines_of(text)) {
        if (is_comment(line)) continue;
        try {
            require_json_within(line, most_values);
            const nlohmann::json json = nlohmann::json::parse(line, nullptr, false);
            if (!json.is_object()) throw InputError{"this line is not one JSON object"};
            Entry entry = entry_of(json);
            entry.line = number;
            sink.entry(std::move(entry));
        } catch (const InputError& error) {
            sink.error(InputError{error.what(), number});
        }
    }
}

}  // namespace unvex::commands
