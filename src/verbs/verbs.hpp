#pragma once

// The list of all verbs.

#include <array>
#include <memory>

#include <unvex/verbs/form.hpp>

namespace unvex::verbs {

struct Verb {
    // It may be two words.
    std::string_view name;
    std::string_view summary;
    // A shell command that runs.
    std::string example;
    // Adds its own options to a form, and what to run once they are given. Setting up options is a large part of a
    // short run, so this is called only for the verb in hand.
    std::function<void(Form&)> fill;
    // For the first verb of a group: what the help says of its first word.
    std::string_view group_summary{};
};

// `declare` binds options to the members of some new arguments, which `run` is then given.
template <typename Arguments>
[[nodiscard]] std::function<void(Form&)> with(void (*declare)(Form&, Arguments&),
                                              void (*run)(const Arguments&, Caller&)) {
    return [=](Form& form) {
        const auto given = std::make_shared<Arguments>();
        declare(form, *given);
        form.run = [=](Caller& caller) { run(*given, caller); };
    };
}

using Verbs = std::vector<Verb>;

[[nodiscard]] Verbs pc_verbs();
[[nodiscard]] Verbs pc_known_verbs();
[[nodiscard]] Verbs slither_verbs();
[[nodiscard]] Verbs slither_p145_verbs();
[[nodiscard]] Verbs stones_verbs();
[[nodiscard]] Verbs hex_verbs();
[[nodiscard]] Verbs elevator_verbs();

struct Family {
    std::string_view name;
    std::string_view summary;
    Verbs (*verbs)();
};

inline constexpr std::array families{
    Family{"pc", "Tetris perfect clears", pc_verbs}, Family{"slither", "Slitherlink", slither_verbs},
    Family{"stones", "Stepping stones", stones_verbs}, Family{"hex", "The ICFP 2015 game", hex_verbs},
    Family{"elevator", "Advent of Code 2016, day 11", elevator_verbs}};

}  // namespace unvex::verbs
