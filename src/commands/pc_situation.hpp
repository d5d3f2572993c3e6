#pragma once

// What the verbs for known queues are given, and reading it. What a request leaves out comes from the fumen's comment.

#include <optional>
#include <string>
#include <vector>

#include <unvex/commands/context.hpp>
#include <unvex/pc/formats/field_text.hpp>
#include <unvex/pc/formats/pattern.hpp>
#include <unvex/pc/known/task.hpp>

namespace unvex::commands {

struct PlayRules {
    std::optional<bool> hold;
    // As solution-finder names them.
    std::optional<std::string> drop;
    std::optional<std::string> kicks;
    std::optional<Input> kick_file;
};

struct Situation {
    Input field;
    std::optional<std::size_t> page;
    std::optional<unsigned> lines;
    std::optional<Input> pattern;
    PlayRules rules;
    // For the files that a pattern names.
    pc::FileLoader load = [](const std::string&) -> std::string {
        throw InputError{"a pattern cannot name a file here"};
    };
};

// None if it is no name of ours or of solution-finder's.
[[nodiscard]] std::optional<pc::KickName> kicks_named(std::string_view name);

[[nodiscard]] pc::Play play_of(const PlayRules& rules);

// The page with its piece drawn in. Fills in what the situation leaves open.
[[nodiscard]] pc::Grid read_grid(Situation& situation);

[[nodiscard]] pc::Pattern pattern_of(const Situation& situation, unsigned most_pieces, const Budget& budget);

struct Known {
    pc::Task task;
    pc::Pattern pattern;
};

// For a perfect clear, with the queues cut to the pieces that matter.
[[nodiscard]] Known read_known(Situation situation, const Budget& budget);

}  // namespace unvex::commands
