#include <unvex/cli/verbs.hpp>

#include <algorithm>
#include <random>

#include <fmt/format.h>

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
CLI::Validator whole_number(std::uint64_t least = 1, std::uint64_t most = largest_limit) {
    const auto rewrite = [=](std::string& text) {
        const auto number = number_in(text);
        if (!number || *number < least || *number > most) {
            return fmt::format("{} is not a whole number from {} to {}", in_quotes(text), least, most);
        }
        text = std::to_string(*number);
        return std::string{};
    };
    return {rewrite, ""};
}

}  // namespace

CLI::App& add_verb(CLI::App& parent, const std::string& name, const std::string& summary, const std::string& example,
                   Shell& shell, std::function<void()> run, const LimitAliases& aliases) {
    CLI::App& verb =
        *parent.add_subcommand(name, summary)->footer("Example:\n  " + example)->final_callback(std::move(run));
    const auto add_limit = [&](const std::string& option, auto& value, const char* unit, const CLI::Validator& valid,
                               const char* help) {
        verb.add_option(option, value, help)->type_name(unit)->transform(valid)->group("Common options");
    };
    verb.add_flag("--json", shell.options.json, "Print one JSON object for each answer")->group("Common options");
    add_limit(aliases.threads + "--threads", shell.options.threads, "N", whole_number(),
              "Threads to use (default: all cores)");
    add_limit(aliases.time + "--time", shell.options.seconds, "SECONDS", positive_number(),
              "Stop after this long: with status 3, or with the best answer so far");
    add_limit(aliases.memory + "--memory", shell.options.megabytes, "MB", whole_number(),
              "Stop with status 3 rather than use more working memory");
    return verb;
}

CLI::App& add_family(CLI::App& parent, const std::string& name, const std::string& summary) {
    return *parent.add_subcommand(name, summary)->require_subcommand(0, 1);
}

CLI::Option& add_number(CLI::App& verb, const std::string& name, std::optional<std::uint64_t>& value,
                        std::uint64_t most, const std::string& help) {
    return *verb.add_option(name, value, help)->type_name("N")->transform(whole_number(1, most));
}

void add_seed(CLI::App& verb, std::optional<std::uint64_t>& seed, const std::string& by_default) {
    verb.add_option("--seed", seed, "For the random choices (default: " + by_default + ")")
        ->type_name("N")
        ->transform(whole_number(0, ~std::uint64_t{0}));
}

// Short enough to type again.
std::uint64_t seed_or_random(std::optional<std::uint64_t> seed) {
    return seed ? *seed : std::random_device{}();
}

CLI::Option& add_word(CLI::App& verb, const std::string& name, std::span<const std::string_view> words,
                      const std::function<void(std::size_t)>& choose, const std::string& help) {
    const auto take = [choose, known = std::vector(words.begin(), words.end())](const std::string& given) {
        const auto word = std::ranges::find(known, upper_case(given), upper_case);
        if (word == known.end()) return fmt::format("{} is none of {}", in_quotes(given), fmt::join(known, ", "));
        choose(static_cast<std::size_t>(word - known.begin()));
        return std::string{};
    };
    return *verb.add_option(name)->description(help)->check(take)->type_name(fmt::format("{}", fmt::join(words, "|")));
}

}  // namespace unvex::cli
