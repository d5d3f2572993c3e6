#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include <CLI/App.hpp>

#include <unvex/cli/shell.hpp>

namespace unvex::cli {

// Other names for the common options, each with a comma after it.
struct LimitAliases {
    std::string threads{};
    std::string time{};
    std::string memory{};
};

// Adds a verb with the options that all verbs have. `run` is called once every argument has been parsed.
CLI::App& add_verb(CLI::App& parent, const std::string& name, const std::string& summary, const std::string& example,
                   Shell& shell, std::function<void()> run, const LimitAliases& aliases = {});

// Adds a word that only leads on to verbs.
CLI::App& add_family(CLI::App& parent, const std::string& name, const std::string& summary);

// Adds an option for a whole number from 1 to `most`.
CLI::Option& add_number(CLI::App& verb, const std::string& name, std::optional<std::uint64_t>& value,
                        std::uint64_t most, const std::string& help);

void add_seed(CLI::App& verb, std::optional<std::uint64_t>& seed, const std::string& by_default);
[[nodiscard]] std::uint64_t seed_or_random(std::optional<std::uint64_t> seed);

// Adds an option for one of some words, in any letter case, and tells `choose` its index.
CLI::Option& add_word(CLI::App& verb, const std::string& name, std::span<const std::string_view> words,
                      const std::function<void(std::size_t)>& choose, const std::string& help);

// The same for an enumeration, whose values the words name in order.
template <typename Choice>
CLI::Option& add_choice(CLI::App& verb, const std::string& name, std::optional<Choice>& value,
                        std::span<const std::string_view> words, const std::string& help) {
    return add_word(verb, name, words, [&value](std::size_t index) { value = static_cast<Choice>(index); }, help);
}

void add_pc_verbs(CLI::App& family, Shell& shell);
void add_pc_known_verbs(CLI::App& family, Shell& shell);
void add_slither_verbs(CLI::App& family, Shell& shell);
void add_p145_verbs(CLI::App& family, Shell& shell);
void add_stones_verbs(CLI::App& family, Shell& shell);
void add_hex_verbs(CLI::App& family, Shell& shell);
void add_elevator_verbs(CLI::App& family, Shell& shell);

}  // namespace unvex::cli
