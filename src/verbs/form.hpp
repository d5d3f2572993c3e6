#pragma once

// A verb's options. The command line, the server, the man page and shell completion all read them from here.

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <unvex/verbs/caller.hpp>

namespace unvex::verbs {

struct Option {
    // A yes or no may also stand alone, for yes. An input is a file's name, or in a request its contents.
    enum class Kind : std::uint8_t { flag, yes_or_no, value, input };

    Kind kind;
    // `-c,--lines`, or a word in capitals for an argument that has no flag.
    std::string names;
    // What the help calls its value.
    std::string unit;
    std::string help;
    // Is given each value as the source's name, or an input. Throws InputError.
    std::function<void(Source)> take;
    // Its name in a request: by default the first long one. Empty if requests do not have it.
    std::string key{};
    bool is_list = false;
    bool is_required = false;
    bool is_common = false;

    Option& required() {
        is_required = true;
        return *this;
    }

    Option& called(std::string name_in_requests) {
        key = std::move(name_in_requests);
        return *this;
    }

    // For one that names a file to write, or shapes only the text for people.
    Option& only_on_command_line() { return called(""); }
};

class Form {
public:
    std::deque<Option> options;
    std::function<void(Caller&)> run;
    bool has_picture = false;

    // The common limits, which a verb that stands in for another tool may reword.
    struct Wording {
        std::string names;
        std::string help;
    };
    Wording threads{"--threads", "Threads to use (default: all cores)"};
    Wording time{"--time", "Stop after this long: with status 3, or with the best answer so far"};
    Wording memory{"--memory", "Stop with status 3 rather than use more working memory"};

    Option& flag(const std::string& names, bool& value, const std::string& help);
    Option& yes_or_no(const std::string& names, std::optional<bool>& value, const std::string& help);

    // A string, an optional one, or a vector of them.
    template <typename Text>
    Option& text(const std::string& names, const std::string& unit, Text& value, const std::string& help) {
        return add_storing(Option::Kind::value, names, unit, value, help, &Source::name);
    }

    // The same for sources.
    template <typename Sources>
    Option& input(const std::string& names, const std::string& unit, Sources& value, const std::string& help) {
        return add_storing(Option::Kind::input, names, unit, value, help, std::identity{});
    }

    // A whole number from `least` to `most`.
    Option& number(const std::string& names, std::optional<std::uint64_t>& value, std::uint64_t most,
                   const std::string& help, std::uint64_t least = 1);
    // From 0, or -1 for no limit.
    Option& limit(const std::string& names, std::optional<std::size_t>& value, const std::string& help);
    Option& seed(std::optional<std::uint64_t>& value, const std::string& by_default);

    // One of some words, in any letter case, which name an enumeration's values in order.
    template <typename Choice>
    Option& choice(const std::string& names, std::optional<Choice>& value, std::span<const std::string_view> words,
                   const std::string& help) {
        return word(names, words, [&value](std::size_t index) { value = static_cast<Choice>(index); }, help);
    }

    // Those that every verb has.
    void add_common(CommonOptions& common);

private:
    Option& add(Option option);
    Option& word(const std::string& names, std::span<const std::string_view> words,
                 const std::function<void(std::size_t)>& choose, const std::string& help);

    template <typename Value>
    Option& add_storing(Option::Kind kind, const std::string& names, const std::string& unit, Value& value,
                        const std::string& help, auto part) {
        constexpr bool is_list = requires { value.emplace_back(); };
        const auto take = [&value, part](Source given) {
            if constexpr (is_list) {
                value.push_back(std::invoke(part, std::move(given)));
            } else {
                value = std::invoke(part, std::move(given));
            }
        };
        return add({.kind = kind, .names = names, .unit = unit, .help = help, .take = take, .is_list = is_list});
    }
};

[[nodiscard]] std::uint64_t seed_or_random(std::optional<std::uint64_t> seed);

}  // namespace unvex::verbs
