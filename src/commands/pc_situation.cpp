#include <unvex/commands/pc_situation.hpp>

#include <utility>

#include <fmt/format.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/comment.hpp>
#include <unvex/pc/formats/kick_file.hpp>

namespace unvex::commands {
namespace {

using pc::Drop;

constexpr std::array<std::pair<std::string_view, Drop>, 16> drop_names{{
    {"SOFT", Drop::soft},
    {"SOFTDROP", Drop::soft},
    {"180", Drop::soft},
    {"HARD", Drop::hard},
    {"HARDDROP", Drop::hard},
    {"TSOFT", Drop::t_soft},
    {"T-SOFT", Drop::t_soft},
    {"TSOFTDROP", Drop::t_soft},
    {"T-SOFTDROP", Drop::t_soft},
    {"TSZ", Drop::t_spin},
    {"TSM", Drop::t_spin_clear},
    {"ANY", Drop::t_spin_clear},
    {"ANY-TSPIN", Drop::t_spin_clear},
    {"TSS", Drop::t_spin_single},
    {"TSD", Drop::t_spin_double},
    {"TST", Drop::t_spin_triple},
}};

void take_option(std::string_view flag, const std::string& value, Situation& situation) {
    PlayRules& rules = situation.rules;
    if ((flag == "-p" || flag == "--patterns") && !situation.pattern) {
        situation.pattern = {"the fumen's comment", value};
        // Someone else may have written it.
        situation.load = Situation{}.load;
    }
    if ((flag == "-c" || flag == "--clear-line") && !situation.lines) {
        const auto lines = number_in(value);
        if (lines >= 1U && lines <= unsigned{pc::Grid::rows}) situation.lines = lines;
    }
    if ((flag == "-H" || flag == "--hold") && !rules.hold) {
        rules.hold = read_named("the fumen's comment", [&] { return is_yes(value); });
    }
    if (flag == "-d" || flag == "--drop") rules.drop = rules.drop.value_or(value);
    if (flag == "-K" || flag == "--kicks") rules.kicks = rules.kicks.value_or(value);
}

// Such as `4 -p *p7 -H avoid`, or a quiz. A value runs up to the next option.
void fill_from_comment(const std::string& comment, Situation& situation) {
    if (const std::optional<std::string> pieces = pc::quiz_pieces_in(comment)) {
        return take_option("-p", *pieces, situation);
    }
    std::string_view flag = "-c";
    std::string value;
    for (const std::string_view word : fields_of(comment, " ")) {
        if (word.size() > 1 && word.starts_with('-')) {
            take_option(std::exchange(flag, word), std::string{trimmed(std::exchange(value, ""))}, situation);
        } else {
            value.append(" ").append(word);
        }
    }
    take_option(flag, std::string{trimmed(value)}, situation);
}

}  // namespace

std::optional<pc::KickName> kicks_named(std::string_view name) {
    name.remove_prefix(name.starts_with('@') || name.starts_with('+') ? 1 : 0);
    name.remove_suffix(name.ends_with("180") ? 3 : 0);
    const auto* known = std::ranges::find(pc::kick_names, upper_case(name), upper_case);
    if (known == pc::kick_names.end()) return std::nullopt;
    return static_cast<pc::KickName>(known - pc::kick_names.begin());
}

pc::Play play_of(const PlayRules& rules) {
    pc::Play play{.hold = rules.hold.value_or(true)};
    if (const std::optional<Input>& file = rules.kick_file) {
        play.movement.kicks = read_named(file->name, [&] { return pc::read_kick_file(file->text); });
    } else if (rules.kicks) {
        const std::optional<pc::KickName> name = kicks_named(*rules.kicks);
        if (!name) {
            throw InputError{
                fmt::format("the kicks {} are none of {}", in_quotes(*rules.kicks), fmt::join(pc::kick_names, ", "))};
        }
        play.movement.kicks = pc::Kicks{*name};
    }
    const std::string drop = upper_case(rules.drop.value_or("soft"));
    const auto* known = std::ranges::find(drop_names, drop, [](const auto& entry) { return entry.first; });
    if (known == drop_names.end()) {
        throw InputError{
            fmt::format("the drop {} is none of softdrop, 180, harddrop, t-softdrop, tsz, tsm, tss, tsd, tst",
                        in_quotes(rules.drop.value_or("")))};
    }
    if (drop == "180" && !play.movement.kicks.has_half_turns()) {
        throw InputError{"these kicks have no half turns: add --kicks jstris or tetrio"};
    }
    // As in solution-finder, the half turns of its files belong to that one drop.
    const bool is_its_file = rules.kick_file || rules.kicks.value_or("").ends_with("180");
    if (is_its_file && rules.drop && drop != "180") play.movement.kicks.drop_half_turns();
    play.movement.drop = known->second;
    return play;
}

pc::Grid read_grid(Situation& situation) {
    const pc::FieldText field =
        read_named(situation.field.name, [&] { return pc::read_field_text(situation.field.text); });
    const std::size_t number = situation.page.value_or(1);
    if (number == 0 || number > field.pages.size()) {
        throw InputError{
            located(situation.field.name, 0, fmt::format("there is no page {}, only {}", number, field.pages.size()))};
    }
    if (!situation.lines) situation.lines = field.lines;
    fill_from_comment(field.pages[number - 1].comment, situation);
    return field.pages[number - 1].with_piece();
}

pc::Pattern pattern_of(const Situation& situation, unsigned most_pieces, const Budget& budget) {
    const std::optional<Input>& pattern = situation.pattern;
    if (!pattern) throw InputError{"the pattern is missing: give a --pattern such as '*p7'"};
    return read_named(pattern->name,
                      [&] { return pc::read_pattern(pattern->text, most_pieces, situation.load, budget); });
}

Known read_known(Situation situation, const Budget& budget) {
    const pc::Grid grid = read_grid(situation);
    const auto lines = static_cast<int>(situation.lines.value_or(pc::Field::height));
    if (lines < 1 || lines > pc::most_lines) {
        throw InputError{
            fmt::format("a clear has 1 to {} lines, but the field asks for {} (see --lines)", pc::most_lines, lines)};
    }
    if (grid.height() > lines) {
        throw InputError{fmt::format("the field is {} rows high, more than the {} lines to clear (see --lines)",
                                     grid.height(), lines)};
    }
    const pc::Task task{lines, grid.hash(), pc::Field::with_full_rows(lines).hash() & ~grid.hash(), 0,
                        play_of(situation.rules)};
    const int empty = std::popcount(task.required);
    if (empty == 0) throw InputError{"the field is already a perfect clear"};
    if (empty % int{pc::cells_per_piece} != 0) {
        throw InputError{fmt::format("the {} lines have {} empty cells, which is not a multiple of 4{}", lines, empty,
                                     empty % 2 == 0 ? ": one line more or less would be (see --lines)" : "")};
    }
    pc::Pattern pattern = pattern_of(situation, task.pieces() + (task.play.hold ? 1 : 0), budget);
    if (pattern.full_length < task.pieces()) {
        throw InputError{
            fmt::format("the pattern has only {} pieces, but the clear takes {}", pattern.full_length, task.pieces())};
    }
    return {task, std::move(pattern)};
}

}  // namespace unvex::commands
