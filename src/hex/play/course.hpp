#pragma once

// A problem, prepared once for all the searches on it.

#include <variant>
#include <vector>

#include <unvex/hex/play/lexicon.hpp>
#include <unvex/hex/play/piece.hpp>

namespace unvex::hex {

inline constexpr int widest_board_to_play = bits_in<WidestRow>;

template <typename Row>
struct Kit {
    std::vector<Row> board;
    Row full_row;
    std::vector<Piece<Row>> pieces;
};

struct Course {
    // Both must outlive it.
    Course(const Problem& to_play, const Lexicon& phrases);

    const Problem& problem;
    const Lexicon& lexicon;
    std::variant<Kit<std::uint32_t>, Kit<std::uint64_t>, Kit<WidestRow>> kit;
    PhraseSet possible = 0;
    // What each unit can spell for each row that it falls through an empty board.
    std::vector<float> rates;
};

// At most, with a judge.
[[nodiscard]] std::size_t bytes_for_course(const Problem& problem);

// The first units of a game, as indices.
using Deal = std::vector<std::uint16_t>;

[[nodiscard]] Deal deal_for(const Problem& problem, std::uint32_t seed, std::size_t length);

}  // namespace unvex::hex
