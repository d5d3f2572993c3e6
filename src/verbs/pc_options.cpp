#include <unvex/verbs/pc_options.hpp>

#include <fmt/format.h>

#include <unvex/pc/formats/fumen.hpp>

namespace unvex::verbs {

void SituationOptions::add_field_to(Form& form) {
    form.input("-t,--field,--tetfu,--field-path", "F", field, field_help);
    form.number("-P,--page", page, pc::most_pages, "The page of the fumen (default 1)");
}

void SituationOptions::add_pattern_to(Form& form) {
    form.text("-p,--pattern,--patterns", "P", patterns, "The queues, such as 'T,*p4'");
    form.input("--patterns-path", "FILE", pattern_file, "A file with a pattern a line").only_on_command_line();
    form.yes_or_no("-H,--hold", hold, "use (default) or avoid");
    add_movement_to(form);
    form.text("-d,--drop", "DROP", drop, "softdrop (default), harddrop, t-softdrop, tsz, tsm, tss, tsd or tst");
}

void SituationOptions::add_movement_to(Form& form) {
    form.text("-K,--kicks", "KICKS", kicks, "srs (default), jstris, tetrio, or a .properties file");
    form.input("--kick-file", "FILE", kick_file, "A .properties file, whatever its name");
}

commands::PlayRules SituationOptions::rules(Caller& caller) const {
    commands::PlayRules rules{hold, drop, kicks, std::nullopt};
    if (kick_file && kicks) throw InputError{"--kicks excludes --kick-file"};
    if (kick_file) rules.kick_file = caller.read(*kick_file);
    if (!kicks || !caller.has_desk()) return rules;
    // solution-finder takes `@name` and `+name` from its own folder.
    const bool is_marked = kicks->starts_with('@') || kicks->starts_with('+');
    const std::string file = is_marked ? "kicks/" + kicks->substr(1) + ".properties" : *kicks;
    const bool is_named = commands::kicks_named(*kicks).has_value();
    const bool is_file = is_marked || file == "-" || file.find_first_of("./") != std::string::npos;
    if (is_named ? is_marked && caller.desk().has_file(file) : is_file || caller.desk().has_file(file)) {
        rules.kick_file = caller.read({file});
    }
    return rules;
}

commands::Situation SituationOptions::situation(Caller& caller) const {
    if (pattern_file && !patterns.empty()) throw InputError{"--pattern excludes --patterns-path"};
    commands::Situation situation{
        field_input(field, caller), page, lines, std::nullopt, rules(caller), [&caller](const std::string& name) {
            return caller.read({name}).text;
        }};
    if (pattern_file) situation.pattern = caller.read(*pattern_file);
    if (!patterns.empty()) situation.pattern = {"the pattern", fmt::format("{}", fmt::join(patterns, ";"))};
    return situation;
}

commands::Input field_input(const Source& source, Caller& caller) {
    const bool is_typed = !source.contents && pc::is_typed_field(source.name);
    return is_typed ? commands::Input{"the field", source.name} : caller.read(source);
}

}  // namespace unvex::verbs
