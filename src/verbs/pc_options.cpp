#include <unvex/cli/pc_options.hpp>

#include <fmt/format.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/fumen.hpp>

namespace unvex::cli {

void SituationOptions::add_field_to(CLI::App& verb) {
    verb.add_option("-t,--field,--tetfu,--field-path", field,
                    "A fumen, a hash, rows joined by /, or a file with one (default: empty)")
        ->type_name("F");
    add_number(verb, "-P,--page", page, pc::most_pages, "The page of the fumen (default 1)");
}

void SituationOptions::add_pattern_to(CLI::App& verb) {
    verb.add_option("-p,--pattern,--patterns", patterns, "The queues, such as 'T,*p4'")
        ->type_name("P")
        ->allow_extra_args(false);  // What follows may be a fumen.
    verb.add_option("--patterns-path", pattern_file, "A file with a pattern a line")->type_name("FILE")->excludes("-p");
    add_switch(verb, "-H,--hold", hold, "use (default) or avoid");
    add_movement_to(verb);
    verb.add_option("-d,--drop", drop, "softdrop (default), harddrop, t-softdrop, tsz, tsm, tss, tsd or tst")
        ->type_name("DROP");
}

void SituationOptions::add_movement_to(CLI::App& verb) {
    verb.add_option("-K,--kicks", kicks, "srs (default), jstris, tetrio, or a .properties file")->type_name("KICKS");
}

commands::PlayRules SituationOptions::rules(const Shell& shell) const {
    commands::PlayRules rules{hold, drop, kicks, std::nullopt};
    if (!kicks) return rules;
    // solution-finder takes `@name` and `+name` from its own folder.
    const bool is_marked = kicks->starts_with('@') || kicks->starts_with('+');
    const std::string file = is_marked ? "kicks/" + kicks->substr(1) + ".properties" : *kicks;
    const bool is_named = commands::kicks_named(*kicks).has_value();
    const bool is_file = is_marked || file == "-" || file.find_first_of("./") != std::string::npos;
    if (is_named ? is_marked && std::filesystem::exists(file) : is_file || std::filesystem::exists(file)) {
        rules.kick_file = shell.read(file);
    }
    return rules;
}

commands::Situation SituationOptions::situation(const Shell& shell) const {
    commands::Situation situation{field_input(field.value_or("0"), shell),
                                  page,
                                  lines,
                                  std::nullopt,
                                  rules(shell),
                                  [&shell](const std::string& name) { return shell.read(name).text; }};
    if (pattern_file) situation.pattern = shell.read(*pattern_file);
    if (!patterns.empty()) situation.pattern = {"the pattern", fmt::format("{}", fmt::join(patterns, ";"))};
    return situation;
}

void respell_solution_finder_options(std::vector<std::string_view>& words) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> long_names{{{"-fp", "--field-path"},
                                                                                       {"-pp", "--patterns-path"},
                                                                                       {"-td", "--tree-depth"},
                                                                                       {"-fc", "--failed-count"},
                                                                                       {"-th", "--threads"},
                                                                                       {"-fo", "--format"},
                                                                                       {"-ms", "--max-softdrop"},
                                                                                       {"-mc", "--max-clearline"}}};
    for (const auto& [brief, full] : long_names) std::ranges::replace(words, brief, full);
    for (auto word = words.begin(); word != words.end() && word + 1 != words.end();) {
        if (std::ranges::count(std::array{"-so", "-sb", "-np", "-op", "-L", "-r", "-l", "-a"}, *word) > 0) {
            throw InputError{fmt::format("solution-finder's option {} has no counterpart here", *word)};
        }
        const bool is_idle = *word == "-lp" || *word == "-cb" || (*word == "--threads" && word[1] == "-1");
        word = is_idle ? words.erase(word, word + 2) : word + 1;
    }
}

commands::Input field_input(const std::string& argument, const Shell& shell) {
    return pc::is_typed_field(argument) ? commands::Input{"the field", argument} : shell.read(argument);
}

void add_switch(CLI::App& verb, const std::string& name, std::optional<bool>& value, const std::string& help) {
    const auto take = [&value](const std::string& given) {
        value = commands::is_yes(given);
        return std::string{};
    };
    verb.add_option(name)->description(help)->expected(0, 1)->default_str("yes")->check(take)->type_name("yes|no");
}

void add_limit(CLI::App& verb, const std::string& name, std::optional<std::size_t>& value, const std::string& help) {
    const auto take = [&value](const std::string& given) {
        value = given == "-1" ? std::numeric_limits<unsigned>::max() : number_in(given);
        return value && *value <= std::numeric_limits<unsigned>::max()
                   ? std::string{}
                   : in_quotes(given) + " is no whole number, nor -1 for all";
    };
    verb.add_option(name)->description(help)->check(take)->type_name("N");
}

}  // namespace unvex::cli
