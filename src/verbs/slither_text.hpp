#pragma once

#include <string>

#include <unvex/commands/slither_setting.hpp>

namespace unvex::verbs {

// An answer in a few words.
[[nodiscard]] std::string_view finding_of(const commands::SolveAnswer& answer);
[[nodiscard]] std::string finding_of(const commands::CountAnswer& answer);
[[nodiscard]] std::string_view finding_of(const commands::VerifyAnswer& answer);

// Slitherlink's answers as text for people. A terminal gets finer drawings, and a pipe those that can be read again.
class SlitherText {
public:
    // `position` is that of a PuzzleSink.
    SlitherText(const slither::Entry& entry, std::size_t position) : entry_{entry}, position_{position} {}

    [[nodiscard]] std::string of(const commands::CountAnswer& answer) const;
    [[nodiscard]] std::string of(const commands::SolveAnswer& answer) const;
    [[nodiscard]] std::string of(const commands::OneSolution& answer) const;
    [[nodiscard]] std::string of(const commands::RateAnswer& answer) const;
    [[nodiscard]] std::string of(const commands::AmbiguityAnswer& answer) const;
    [[nodiscard]] std::string of(const commands::VerifyAnswer& answer) const;
    [[nodiscard]] std::string of(const commands::HintAnswer& answer) const;

    // A new puzzle. Without a format, a terminal gets its drawing and link, and a pipe its line for a list.
    [[nodiscard]] std::string of(const slither::Puzzle& puzzle, std::optional<slither::Format> format) const;

    [[nodiscard]] std::string heading(slither::Format format) const;

private:
    [[nodiscard]] std::string title(std::string_view finding) const;
    [[nodiscard]] std::string drawing(const slither::Loop& loop) const;

    const slither::Entry& entry_;
    std::size_t position_;
};

}  // namespace unvex::verbs
