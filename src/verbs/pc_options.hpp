#pragma once

// The options that the verbs for known queues share, under solution-finder's names too.

#include <optional>
#include <string>
#include <vector>

#include <unvex/cli/verbs.hpp>
#include <unvex/commands/pc_situation.hpp>

namespace unvex::cli {

struct SituationOptions {
    std::optional<std::string> field;
    std::vector<std::string> patterns;
    std::optional<std::string> pattern_file;
    std::optional<std::uint64_t> page;
    std::optional<std::uint64_t> lines;
    std::optional<bool> hold;
    std::optional<std::string> drop;
    std::optional<std::string> kicks;

    void add_field_to(CLI::App& verb);
    void add_pattern_to(CLI::App& verb);
    void add_movement_to(CLI::App& verb);

    [[nodiscard]] commands::PlayRules rules(const Shell& shell) const;
    [[nodiscard]] commands::Situation situation(const Shell& shell) const;
};

// It has options of two letters after one dash, which CLI11 cannot declare. Those that change no result are dropped.
void respell_solution_finder_options(std::vector<std::string_view>& words);

// A field as it was typed, or else the file of that name.
[[nodiscard]] commands::Input field_input(const std::string& argument, const Shell& shell);

// An option that takes yes or no, and alone means yes.
void add_switch(CLI::App& verb, const std::string& name, std::optional<bool>& value, const std::string& help);

// From 0, or -1 for no limit.
void add_limit(CLI::App& verb, const std::string& name, std::optional<std::size_t>& value, const std::string& help);

}  // namespace unvex::cli
