#include <unvex/cli/verbs.hpp>

#include <fmt/core.h>

#include <unvex/core/text.hpp>

namespace unvex::cli {
namespace {

// The upper bound keeps later arithmetic from overflowing.
CLI::Validator positive_number() {
    const auto check = [](const std::string& text) {
        double number = 0;
        const bool valid = CLI::detail::lexical_cast(text, number) && number > 0 && number <= 1e9;
        return valid ? std::string{} : fmt::format("{} is not a number above 0 and up to 10^9", in_quotes(text));
    };
    return {check, ""};
}

}  // namespace

CLI::App& add_verb(CLI::App& parent, const std::string& name, const std::string& summary, const std::string& example,
                   Shell& shell, std::function<void()> run) {
    CLI::App& verb =
        *parent.add_subcommand(name, summary)->footer("Example:\n  " + example)->final_callback(std::move(run));
    const auto add_limit = [&](const char* option, auto& value, const char* unit, const char* help) {
        verb.add_option(option, value, help)->type_name(unit)->check(positive_number())->group("Common options");
    };
    verb.add_flag("--json", shell.options.json, "Print one JSON object for each answer")->group("Common options");
    add_limit("--threads", shell.options.threads, "N", "Threads to use (default: all cores)");
    add_limit("--time", shell.options.seconds, "SECONDS", "Stop with status 3 after this long");
    add_limit("--memory", shell.options.megabytes, "MB", "Stop with status 3 rather than use more working memory");
    return verb;
}

CLI::App& add_family(CLI::App& parent, const std::string& name, const std::string& summary) {
    return *parent.add_subcommand(name, summary)->require_subcommand(0, 1);
}

}  // namespace unvex::cli
