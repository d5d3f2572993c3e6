#include <unvex/verbs/form.hpp>

#include <algorithm>
#include <charconv>
#include <random>

#include <fmt/format.h>

#include <unvex/core/text.hpp>

namespace unvex::verbs {
namespace {

// Keeps later arithmetic from overflowing.
constexpr unsigned largest_limit = 1'000'000'000;

std::string key_of(std::string_view names) {
    const std::size_t dashes = names.find("--");
    names.remove_prefix(dashes == std::string_view::npos ? 0 : dashes + 2);
    std::string key{names.substr(0, names.find(','))};
    std::ranges::transform(key, key.begin(),
                           [](char letter) { return letter == '-' ? '_' : static_cast<char>(std::tolower(letter)); });
    return key;
}

double seconds_in(std::string_view text) {
    double seconds = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), seconds);
    if (end == text.end() && seconds > 0 && seconds <= largest_limit) return seconds;
    throw InputError{fmt::format("{} is not a number above 0 and up to 10^9", in_quotes(text))};
}

}  // namespace

Option& Form::add(Option option) {
    option.key = key_of(option.names);
    return options.emplace_back(std::move(option));
}

Option& Form::flag(const std::string& names, bool& value, const std::string& help) {
    return add({Option::Kind::flag, names, "", help, [&value](const Source& given) { value = is_yes(given.name); }});
}

Option& Form::yes_or_no(const std::string& names, std::optional<bool>& value, const std::string& help) {
    return add({Option::Kind::yes_or_no, names, "yes|no", help,
                [&value](const Source& given) { value = is_yes(given.name); }});
}

Option& Form::number(const std::string& names, std::optional<std::uint64_t>& value, std::uint64_t most,
                     const std::string& help, std::uint64_t least) {
    const auto take = [&value, least, most](const Source& given) {
        value = number_in(given.name);
        if (value >= least && value <= most) return;
        throw InputError{fmt::format("{} is not a whole number from {} to {}", in_quotes(given.name), least, most)};
    };
    return add({Option::Kind::value, names, "N", help, take});
}

Option& Form::limit(const std::string& names, std::optional<std::size_t>& value, const std::string& help) {
    const auto take = [&value](const Source& given) {
        constexpr unsigned all = std::numeric_limits<unsigned>::max();
        value = given.name == "-1" ? all : number_in(given.name);
        if (!value || *value > all) throw InputError{in_quotes(given.name) + " is no whole number, nor -1 for all"};
    };
    return add({Option::Kind::value, names, "N", help, take});
}

Option& Form::seed(std::optional<std::uint64_t>& value, const std::string& by_default) {
    return number("--seed", value, ~std::uint64_t{0}, "For the random choices (default: " + by_default + ")", 0);
}

Option& Form::word(const std::string& names, std::span<const std::string_view> words,
                   const std::function<void(std::size_t)>& choose, const std::string& help) {
    const auto take = [choose, known = std::vector(words.begin(), words.end())](const Source& given) {
        const auto word = std::ranges::find(known, upper_case(given.name), upper_case);
        if (word == known.end()) {
            throw InputError{fmt::format("{} is none of {}", in_quotes(given.name), fmt::join(known, ", "))};
        }
        choose(static_cast<std::size_t>(word - known.begin()));
    };
    return add({Option::Kind::value, names, fmt::format("{}", fmt::join(words, "|")), help, take});
}

void Form::add_common(CommonOptions& common) {
    const std::size_t first = options.size();
    flag("--json", common.json, "Print one JSON object for each answer").only_on_command_line();
    number(threads.names, common.threads, largest_limit, threads.help);
    add({Option::Kind::value, time.names, "SECONDS", time.help,
         [&common](const Source& given) { common.seconds = seconds_in(given.name); }});
    number(memory.names, common.megabytes, largest_limit, memory.help).unit = "MB";
    for (std::size_t index = first; index < options.size(); ++index) options[index].is_common = true;
}

// Short enough to type again.
std::uint64_t seed_or_random(std::optional<std::uint64_t> seed) {
    return seed ? *seed : std::random_device{}();
}

}  // namespace unvex::verbs
