#include <unvex/hex/formats.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unvex/core/errors.hpp>
#include <unvex/core/json_limits.hpp>
#include <unvex/core/text.hpp>

namespace unvex::hex {
namespace {

using Json = nlohmann::json;

// Up to here, every program's JSON keeps a whole number exact.
constexpr std::int64_t largest_number = std::int64_t{1} << 53;

// Enough for the largest problem, or for a million solutions.
constexpr std::size_t most_json_values = 5'000'000;

// A value, and the way to it for messages. It must not outlive its parent.
class Field {
public:
    explicit Field(const Json& value) : value_{value} {}

    [[noreturn]] void refuse(std::string_view cause) const {
        throw InputError{fmt::format("{}: {}", parent_ == nullptr ? "the file" : path(), cause)};
    }

    [[nodiscard]] bool has(const char* key) const { return value_.contains(key) && !value_[key].is_null(); }

    [[nodiscard]] Field operator[](const char* key) const {
        if (!value_.is_object()) refuse(fmt::format("expected an object with `{}`, found {}", key, kind()));
        if (!value_.contains(key)) refuse(fmt::format("`{}` is missing", key));
        return {value_[key], this, key, 0};
    }

    [[nodiscard]] std::int64_t number(std::int64_t least = -largest_number, std::int64_t most = largest_number) const {
        if (!value_.is_number()) refuse(fmt::format("expected a whole number, found {}", kind()));
        const auto number = value_.get<double>();
        if (number != std::floor(number) || number < static_cast<double>(least) || number > static_cast<double>(most)) {
            refuse(fmt::format("{} is not a whole number from {} to {}", number, least, most));
        }
        return static_cast<std::int64_t>(number);
    }

    [[nodiscard]] const std::string& text() const {
        if (!value_.is_string()) refuse(fmt::format("expected a string, found {}", kind()));
        return value_.get_ref<const std::string&>();
    }

    template <typename Read>
    [[nodiscard]] auto list(std::size_t least, std::size_t most, const Read& read) const {
        if (!value_.is_array()) refuse(fmt::format("expected a list, found {}", kind()));
        if (value_.size() < least) refuse("the list is empty");
        if (value_.size() > most) refuse(fmt::format("{} entries are more than the limit of {}", value_.size(), most));
        std::vector<decltype(read(*this))> entries;
        for (const Json& entry : value_) entries.push_back(read(Field{entry, this, nullptr, entries.size()}));
        return entries;
    }

private:
    Field(const Json& value, const Field* parent, const char* key, std::size_t index)
        : value_{value}, parent_{parent}, key_{key}, index_{index} {}

    [[nodiscard]] std::string kind() const { return fmt::format("a JSON {}", value_.type_name()); }

    [[nodiscard]] std::string path() const {
        if (parent_ == nullptr) return "";
        const std::string before = parent_->path();
        if (key_ == nullptr) return fmt::format("{}[{}]", before, index_);
        return before + (before.empty() ? "" : ".") + key_;
    }

    const Json& value_;
    const Field* parent_ = nullptr;
    const char* key_ = nullptr;
    std::size_t index_ = 0;
};

Cell cell_in(const Field& field) {
    return {static_cast<int>(field["x"].number(-furthest_coordinate, furthest_coordinate)),
            static_cast<int>(field["y"].number(-furthest_coordinate, furthest_coordinate))};
}

Unit unit_in(const Field& field) {
    std::set<Cell> seen;
    const auto member_in = [&](const Field& member) {
        const Cell cell = cell_in(member);
        if (!seen.insert(cell).second) member.refuse(fmt::format("({}, {}) is listed twice", cell.x, cell.y));
        return cell;
    };
    return {field["members"].list(1, most_members, member_in), cell_in(field["pivot"])};
}

Problem problem_in(const Field& file) {
    Problem problem;
    problem.id = file["id"].number();
    problem.width = static_cast<int>(file["width"].number(1, longest_side));
    problem.height = static_cast<int>(file["height"].number(1, longest_side));
    problem.filled = file["filled"].list(0, std::size_t{longest_side} * longest_side, [&](const Field& field) {
        const Cell cell = cell_in(field);
        if (cell.x < 0 || cell.x >= problem.width || cell.y < 0 || cell.y >= problem.height) {
            field.refuse(fmt::format("({}, {}) is off the board, which is {} wide and {} high", cell.x, cell.y,
                                     problem.width, problem.height));
        }
        return cell;
    });
    std::size_t members = 0;
    problem.units = file["units"].list(1, most_units, [&](const Field& field) {
        Unit unit = unit_in(field);
        members += unit.members.size();
        if (members > most_members) field.refuse(fmt::format("the units pass the limit of {} members", most_members));
        return unit;
    });
    problem.source_length = static_cast<std::size_t>(file["sourceLength"].number(0, longest_source));
    problem.seeds = file["sourceSeeds"].list(1, most_seeds, [](const Field& seed) {
        return static_cast<std::uint32_t>(seed.number(0, std::numeric_limits<std::uint32_t>::max()));
    });
    return problem;
}

Solution solution_in(const Field& field) {
    Solution solution;
    solution.problem = field["problemId"].number();
    solution.seed = field["seed"].number();
    if (field.has("tag")) solution.tag = field["tag"].text();
    solution.commands = field["solution"].text();
    return solution;
}

Json parsed(std::string_view text) {
    // Only a short file can be empty, and the start of any shows whether it is text.
    constexpr std::size_t start = 4096;
    if (lines_of(text.substr(0, start)).empty() && text.size() <= start) throw InputError{"the file is empty"};
    // `play --score` prints the scores after the list.
    const std::size_t end = text.rfind(']') + 1;
    if (end > 0 && text.find(" seed ", end) != std::string_view::npos) text = text.substr(0, end);
    require_json_within(text, most_json_values);
    try {
        return Json::parse(text);
    } catch (const Json::parse_error& error) {
        const std::string_view before = text.substr(0, error.byte - 1);
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(" - ") == std::string_view::npos ? 0 : cause.find(" - ") + 3);
        throw InputError{fmt::format("malformed JSON at {}: {}", in_quotes(text.substr(before.size())),
                                     cause.substr(0, cause.find("; last read"))),
                         static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1};
    } catch (const Json::out_of_range&) {
        throw InputError{"malformed JSON: a number is too large"};
    }
}

std::string written(Cell cell) {
    return fmt::format(R"({{"x":{},"y":{}}})", cell.x, cell.y);
}

std::string written(std::vector<Cell> cells) {
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    std::string list;
    for (const Cell cell : cells) list.append(list.empty() ? "" : ",").append(written(cell));
    return "[" + list + "]";
}

}  // namespace

Document read_document(std::string_view text) {
    const Json json = parsed(text);
    const Field file{json};
    if (json.is_array()) return file.list(0, json.size(), solution_in);
    if (file.has("solution")) return std::vector{solution_in(file)};
    return problem_in(file);
}

Problem read_problem(std::string_view text) {
    Document document = read_document(text);
    if (auto* problem = std::get_if<Problem>(&document)) return std::move(*problem);
    throw InputError{"expected a problem, found a list of solutions"};
}

std::vector<Solution> read_solutions(std::string_view text) {
    Document document = read_document(text);
    if (auto* solutions = std::get_if<std::vector<Solution>>(&document)) return std::move(*solutions);
    throw InputError{"expected a list of solutions, found a problem"};
}

std::string written(const Problem& problem) {
    std::vector<std::string> units(problem.units.size());
    std::ranges::transform(problem.units, units.begin(), [](const Unit& unit) {
        return fmt::format(R"({{"members":{},"pivot":{}}})", written(unit.members), written(unit.pivot));
    });
    return fmt::format(
        R"({{"id":{},"width":{},"height":{},"filled":{},"units":[{}],"sourceLength":{},"sourceSeeds":[{}]}})",
        problem.id, problem.width, problem.height, written(problem.filled), fmt::join(units, ","),
        problem.source_length, fmt::join(problem.seeds, ","));
}

std::string written(const Solution& solution) {
    const auto quoted = [](const std::string& text) {
        return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
    };
    return fmt::format(R"({{"problemId":{},"seed":{},{}"solution":{}}})", solution.problem, solution.seed,
                       solution.tag ? R"("tag":)" + quoted(*solution.tag) + "," : "", quoted(solution.commands));
}

void add_phrase(std::string_view phrase, Phrases& phrases) {
    if (phrase.empty()) throw InputError{"a phrase is empty"};
    std::string lower{phrase};
    std::ranges::transform(lower, lower.begin(), lower_case);
    for (std::size_t place = 0; place < lower.size(); ++place) {
        if (command_of(lower[place])) continue;
        throw InputError{fmt::format("character {} of the phrase {}, {}, is no command", place + 1, in_quotes(phrase),
                                     in_quotes(phrase.substr(place, 1)))};
    }
    if (std::ranges::find(phrases, lower) != phrases.end()) return;
    std::size_t letters = lower.size();
    for (const std::string& other : phrases) letters += other.size();
    if (letters > most_phrase_letters) {
        throw InputError{fmt::format("the phrases pass the limit of {} characters together", most_phrase_letters)};
    }
    phrases.push_back(std::move(lower));
}

void add_phrases_of_file(std::string_view text, Phrases& phrases) {
    if (lines_of(text).empty()) throw InputError{"the file is empty"};
    for (const Line& line : all_lines_of(text)) {
        std::string_view phrase = trimmed(line.text);
        if (phrase.size() > 1 && phrase.starts_with('"') && phrase.ends_with('"')) {
            phrase = phrase.substr(1, phrase.size() - 2);
        }
        try {
            if (!phrase.empty()) add_phrase(phrase, phrases);
        } catch (const InputError& error) {
            throw InputError{error.what(), line.number};
        }
    }
}

}  // namespace unvex::hex
