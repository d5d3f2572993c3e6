#pragma once

// Pieces, queues, bags and fields as players type them. Readers take any letter case, and throw InputError.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <unvex/core/errors.hpp>
#include <unvex/pc/rules.hpp>

namespace unvex::pc {

inline constexpr std::string_view piece_letters = "IJLOSTZ";

[[nodiscard]] constexpr char letter_of(Piece piece) {
    return piece_letters[id(piece)];
}

template <typename Pieces>
[[nodiscard]] std::string letters_of(const Pieces& pieces) {
    std::string letters;
    for (const Piece piece : pieces) letters += letter_of(piece);
    return letters;
}

// Nothing unless the word is all pieces.
[[nodiscard]] std::optional<std::vector<Piece>> pieces_in(std::string_view word);
[[nodiscard]] PieceSet set_of(std::span<const Piece> pieces);

[[nodiscard]] std::vector<Piece> read_queue(std::string_view word);

// A bag's size does not fit the queue before it.
class ImpossibleBag : public InputError {
public:
    enum class Cause : bool { queue_too_short, queue_repeats };

    ImpossibleBag(Cause cause, const std::string& message) : InputError{message}, cause_{cause} {}
    [[nodiscard]] Cause cause() const { return cause_; }

private:
    Cause cause_;
};

// The size of a bag, if the word is one.
[[nodiscard]] std::optional<unsigned> bag_size_in(std::string_view word);

// Letters in any order, or a size n: every piece but the last 7 - n of the queue.
[[nodiscard]] Bag read_bag(std::string_view word, std::span<const Piece> queue);

// Hydra's hash, in decimal.
[[nodiscard]] Field read_field(std::string_view word);

// Four rows, the top one first: `X` for a filled cell, `_` for an empty one, and the piece's letter for `cells`.
[[nodiscard]] std::vector<std::string> drawing_of(Field field, Piece piece, std::uint64_t cells);

}  // namespace unvex::pc
