#pragma once

#include <functional>
#include <string>

#include <CLI/App.hpp>

#include <unvex/cli/shell.hpp>

namespace unvex::cli {

// Adds a verb with the options that all verbs have. `run` is called once every argument has been parsed.
CLI::App& add_verb(CLI::App& parent, const std::string& name, const std::string& summary, const std::string& example,
                   Shell& shell, std::function<void()> run);

// Adds a word that only leads on to verbs.
CLI::App& add_family(CLI::App& parent, const std::string& name, const std::string& summary);

void add_pc_verbs(CLI::App& program, Shell& shell);

}  // namespace unvex::cli
