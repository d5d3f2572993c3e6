#include <unvex/cli/verbs.hpp>

#include <fmt/core.h>

#include <unvex/core/text.hpp>

namespace unvex::cli {
namespace {

// Keeps later arithmetic from overflowing.
constexpr unsigned largest_limit = 1'000'000'000;

CLI::Validator positive_number() {
    const auto check = [](const std::string& text) {
        double number = 0;
        const bool valid = CLI::detail::lexical_cast(text, number) && number > 0 && number <= largest_limit;
        return valid ? std::string{} : fmt::format("{} is not a number above 0 and up to 10^9", in_quotes(text));
    };
    return {check, ""};
}

// Also drops leading zeros, which CLI11 would take for octal.
CLI::Validator whole_number() {
    const auto rewrite = [](std::string& text) {
        const auto number = number_in(text).value_or(0);
        if (number == 0 || number > largest_limit) {
            return fmt::format("{} is not a whole number from 1 to 10^9", in_quotes(text));
        }
        text = std::to_string(number);
        return std::string{};
    };
    return {rewrite, ""};
}

}  // namespace

CLI::App& add_verb(CLI::App& parent, const std::string& name, const std::string& summary, const std::string& example,
                   Shell& shell, std::function<void()> run) {
    CLI::App& verb =
        *parent.add_subcommand(name, summary)->footer("Example:\n  " + example)->final_callback(std::move(run));
    const auto add_limit = [&](const char* option, auto& value, const char* unit, const CLI::Validator& valid,
                               const char* help) {
        verb.add_option(option, value, help)->type_name(unit)->transform(valid)->group("Common options");
    };
    verb.add_flag("--json", shell.options.json, "Print one JSON object for each answer")->group("Common options");
    add_limit("--threads", shell.options.threads, "N", whole_number(), "Threads to use (default: all cores)");
    add_limit("--time", shell.options.seconds, "SECONDS", positive_number(), "Stop with status 3 after this long");
    add_limit("--memory", shell.options.megabytes, "MB", whole_number(),
              "Stop with status 3 rather than use more working memory");
    return verb;
}

CLI::App& add_family(CLI::App& parent, const std::string& name, const std::string& summary) {
    return *parent.add_subcommand(name, summary)->require_subcommand(0, 1);
}

}  // namespace unvex::cli
