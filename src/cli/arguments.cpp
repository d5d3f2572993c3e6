#include <unvex/cli/arguments.hpp>

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <unvex/pc/formats/fumen.hpp>
#include <unvex/verbs/verbs.hpp>

namespace unvex::cli {
namespace {

using verbs::Option;

// It has options of two letters after one dash, which CLI11 cannot declare. Those that change no result are dropped.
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

void add_option(CLI::App& verb, const Option& option) {
    CLI::Option& added =
        option.kind == Option::Kind::flag ? *verb.add_flag(option.names) : *verb.add_option(option.names);
    added.description(option.help)->required(option.is_required)->check([&option](const std::string& value) {
        try {
            option.take({value});
            return std::string{};
        } catch (const InputError& error) {
            return std::string{error.what()};
        }
    });
    if (option.is_common) added.group("Common options");
    if (option.kind == Option::Kind::flag) return;
    added.type_name(added.get_positional() ? "" : option.unit);
    if (option.kind == Option::Kind::yes_or_no) added.expected(0, 1)->default_str("yes");
    // A flag takes one value at a time, since what follows it may be a file.
    if (option.is_list) added.expected(1, -1)->allow_extra_args(added.get_positional());
}

// The words of the command line as a tree for CLI11. Only the branches that the words mention are grown.
class Grammar {
public:
    Grammar(std::span<const std::string_view> words, Shell& shell) : words_{words}, shell_{shell} {
        program_.require_subcommand(0, 1)->set_version_flag("--version", "unvex " UNVEX_VERSION);
        for (const verbs::Family& family : verbs::families) {
            CLI::App& added = add_word(program_, family.name, family.summary);
            if (!mentions(family.name)) continue;
            for (const verbs::Verb& verb : family.verbs()) add_verb(added, verb);
            if (family.name == "pc") added.add_subcommand("hydra", "Hydra's flags and dialogue");
        }
        program_.add_subcommand("web", "The workbench, in a browser");
    }

    void run() {
        try {
            program_.parse(std::vector<std::string>(words_.rbegin(), words_.rend()));
        } catch (const CLI::CallForVersion& version) {
            return shell_.print(std::string{version.what()} + "\n");
        } catch (const CLI::Success&) {
            const auto [command, name] = innermost();
            const std::size_t last_space = name.rfind(' ');
            return shell_.print(command->help(last_space == std::string::npos ? "" : name.substr(0, last_space)));
        } catch (const CLI::ExtrasError&) {
            throw InputError{objection_to_extras() + " (see `" + innermost().second + " --help`)"};
        } catch (const CLI::ParseError& error) {
            throw InputError{std::string{error.what()} + " (see `" + innermost().second + " --help`)"};
        }
        const auto [command, name] = innermost();
        const auto form = forms_.find(command);
        if (form == forms_.end()) throw InputError{"a command is missing (see `" + name + " --help`)"};
        if (picture_) shell_.draw_into(*picture_);
        shell_.perform(form->second.run);
    }

private:
    [[nodiscard]] bool mentions(std::string_view word) const { return std::ranges::count(words_, word) > 0; }

    static CLI::App& add_word(CLI::App& parent, std::string_view word, std::string_view summary) {
        const auto known = parent.get_subcommands([&](const CLI::App* other) { return other->get_name() == word; });
        if (!known.empty()) return *known.front();
        return *parent.add_subcommand(std::string{word}, std::string{summary})->require_subcommand(0, 1);
    }

    void add_verb(CLI::App& family, const verbs::Verb& verb) {
        const std::size_t space = verb.name.find(' ');
        const std::string_view last_word = verb.name.substr(space + 1);
        CLI::App& parent =
            space == std::string_view::npos ? family : add_word(family, verb.name.substr(0, space), verb.group_summary);
        CLI::App& added = add_word(parent, last_word, verb.summary);
        if (!mentions(last_word)) return;
        verbs::Form& form = forms_[&added];
        verb.fill(form);
        if (form.has_picture) form.text("--picture", "FILE", picture_, "Also draw the answer, as .svg or .html");
        form.add_common(shell_.options);
        for (const Option& option : form.options) add_option(added, option);
        added.footer("Example:\n  " + verb.example);
    }

    [[nodiscard]] std::string objection_to_extras() const {
        const std::string extra = program_.remaining(true).at(0);
        std::vector<std::string> words;
        for (const CLI::App* word : innermost().first->get_subcommands({})) words.push_back(word->get_name());
        if (!words.empty()) return fmt::format("{} is none of {}", in_quotes(extra), fmt::join(words, ", "));
        return fmt::format("the argument {} was not expected{}", in_quotes(extra),
                           std::ranges::any_of(words_, pc::has_fumen) ? ": a fumen goes after --field" : "");
    }

    // The last word of the command that was understood, and the words up to it.
    [[nodiscard]] std::pair<const CLI::App*, std::string> innermost() const {
        const CLI::App* command = &program_;
        std::string words = program_.get_name();
        while (!command->get_subcommands().empty()) {
            command = command->get_subcommands().front();
            words += " " + command->get_name();
        }
        return {command, words};
    }

    std::span<const std::string_view> words_;
    Shell& shell_;
    CLI::App program_{"Exact solvers for hard puzzles", "unvex"};
    std::map<const CLI::App*, verbs::Form> forms_;
    std::optional<std::string> picture_;
};

}  // namespace

void run_arguments(std::vector<std::string_view> words, Shell& shell) {
    shell.command = fmt::format("unvex {}", fmt::join(words, " "));
    if (!words.empty() && words[0] == "pc") respell_solution_finder_options(words);
    Grammar{words, shell}.run();
}

}  // namespace unvex::cli
