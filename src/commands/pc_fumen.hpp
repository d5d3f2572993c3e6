#pragma once

// Users' fumens: reading them as set-ups, and writing them in another form.

#include <unvex/commands/pc_known.hpp>

namespace unvex::commands {

// A file of several fumens gives an input for each.
[[nodiscard]] std::vector<Input> one_by_one(std::span<const Input> inputs, const Budget& budget);

[[nodiscard]] std::vector<pc::Page> pages_of(const Input& input);
[[nodiscard]] bool is_glued(std::span<const pc::Page> pages);

// A glued fumen is one, and an unglued one has one on each page.
[[nodiscard]] std::vector<pc::Build> builds_of(std::span<const pc::Page> pages, const std::string& name,
                                               const pc::Movement& movement, const Budget& budget);

struct FumenRequest {
    enum class Form : std::uint8_t { text, fumen, link, hash, glued, unglued };

    std::vector<Input> fields;
    std::optional<std::size_t> page;
    Form form = Form::text;
    // Takes all as the pages of one.
    bool joins = false;
    PlayRules rules;
};

struct Converted {
    std::vector<pc::Page> pages;
    // For a form other than text: a line for it all, or for each page's hash.
    std::vector<std::string> lines;
};

void pc_fumen(const FumenRequest& request, const std::function<void(const Converted&)>& sink, const Context& context);

}  // namespace unvex::commands
