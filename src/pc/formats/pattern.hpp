#pragma once

// Queue patterns as solution-finder has them, with Marfung37's extensions.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <unvex/core/budget.hpp>
#include <unvex/pc/known/queues.hpp>

namespace unvex::pc {

inline constexpr std::size_t most_queues = std::size_t{1} << 26;

// The bag that the last pieces of each queue came from.
struct LastBag {
    PieceSet pieces;
    unsigned drawn = 0;

    bool operator==(const LastBag&) const = default;
};

struct Pattern {
    Queues queues;
    // Before the cut.
    unsigned full_length = 0;
    // None if the pattern's alternatives disagree.
    std::optional<LastBag> last_bag{};
};

// Gives the text of a file that a pattern names, or throws InputError.
using FileLoader = std::function<std::string(const std::string& name)>;

// Alternatives are separated by `;` or lines. Each queue is cut to `most_pieces`, and what lies beyond is never listed.
// Throws InputError, which points at the place.
[[nodiscard]] Pattern read_pattern(std::string_view text, unsigned most_pieces, const FileLoader& load,
                                   const Budget& budget);

[[nodiscard]] std::string letters_of(Queue queue, unsigned length);

// In the order that players sort them.
inline constexpr std::array players_order{Piece::T, Piece::I, Piece::L, Piece::J, Piece::S, Piece::Z, Piece::O};

[[nodiscard]] std::string sorted_letters(Counts counts);

}  // namespace unvex::pc
