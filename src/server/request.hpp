#pragma once

// The body of a request: one JSON object, whose members are a verb's options.

#include <string>
#include <string_view>

#include <unvex/verbs/form.hpp>

namespace unvex::server {

// Gives each member to its option. Returns the short ones as a command line would have them, for the results
// database. Throws Refusal.
[[nodiscard]] std::string fill_in(const verbs::Form& form, std::string_view body);

// The options that requests have, as JSON.
[[nodiscard]] std::string description_of(std::string_view path, std::string_view summary, const verbs::Form& form);

}  // namespace unvex::server
