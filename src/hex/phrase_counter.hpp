#pragma once

// The judge's count of phrases, by the automaton of Aho and Corasick.

#include <array>
#include <cstdint>
#include <vector>

#include <unvex/hex/rules.hpp>

namespace unvex::hex {

class PhraseCounter {
public:
    // They must outlive it, and have fewer than 65,535 letters together.
    explicit PhraseCounter(const Phrases& phrases);

    [[nodiscard]] const Phrases& phrases() const { return phrases_; }

    // How often each occurs, in any letter case.
    [[nodiscard]] std::vector<std::int64_t> repetitions_in(std::string_view solution) const;

private:
    // The longest beginning of a phrase that the text ends with.
    using State = std::uint16_t;

    // The letters of the commands, and one for all others.
    static constexpr std::size_t letters = 37;

    const Phrases& phrases_;
    std::array<std::uint8_t, 256> letter_numbers_{};
    std::vector<std::array<State, letters>> next_;
    // The longest shorter state that each ends with, and the states from the shortest up.
    std::vector<State> suffixes_;
    std::vector<State> by_length_;
    std::vector<State> phrase_ends_;
};

}  // namespace unvex::hex
