#pragma once

// The options that the verbs for known queues share, under solution-finder's names too.

#include <unvex/commands/pc_situation.hpp>
#include <unvex/verbs/verbs.hpp>

namespace unvex::verbs {

inline constexpr const char* field_help = "A fumen, a hash, rows joined by /, or a file with one (default: empty)";

struct SituationOptions {
    Source field{"0"};
    std::vector<std::string> patterns;
    std::optional<Source> pattern_file;
    std::optional<std::uint64_t> page;
    std::optional<std::uint64_t> lines;
    std::optional<bool> hold;
    std::optional<std::string> drop;
    std::optional<std::string> kicks;
    std::optional<Source> kick_file;

    void add_field_to(Form& form);
    void add_pattern_to(Form& form);
    void add_movement_to(Form& form);

    [[nodiscard]] commands::PlayRules rules(Caller& caller) const;
    [[nodiscard]] commands::Situation situation(Caller& caller) const;
};

// A field as it was typed, or else the file of that name.
[[nodiscard]] commands::Input field_input(const Source& source, Caller& caller);

}  // namespace unvex::verbs
