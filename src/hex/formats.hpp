#pragma once

// The contest's JSON files, and lists of phrases. The readers throw InputError, which names the field.

#include <span>
#include <string>
#include <string_view>
#include <variant>

#include <unvex/hex/rules.hpp>

namespace unvex::hex {

inline constexpr int longest_side = 1000;
inline constexpr int furthest_coordinate = 1'000'000;
inline constexpr std::size_t most_units = 2000;
inline constexpr std::size_t most_members = 100'000;
inline constexpr std::size_t longest_source = 1'000'000;
inline constexpr std::size_t most_seeds = 10'000;
inline constexpr std::size_t most_phrase_letters = 10'000;

using Document = std::variant<Problem, std::vector<Solution>>;

[[nodiscard]] Document read_document(std::string_view text);
[[nodiscard]] Problem read_problem(std::string_view text);
[[nodiscard]] std::vector<Solution> read_solutions(std::string_view text);

// Each on one line. Equal problems give equal text.
[[nodiscard]] std::string written(const Problem& problem);
[[nodiscard]] std::string written(const Solution& solution);

// Adds it in lower case, unless it is there.
void add_phrase(std::string_view phrase, Phrases& phrases);

// One a line. Blanks around a phrase count only inside double quotes.
void add_phrases_of_file(std::string_view text, Phrases& phrases);

}  // namespace unvex::hex
