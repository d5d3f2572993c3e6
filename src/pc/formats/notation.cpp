#include <unvex/pc/formats/notation.hpp>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/query.hpp>

namespace unvex::pc {
namespace {

std::vector<Piece> read_pieces(std::string_view word, std::string_view role, std::string_view hint) {
    if (word.empty()) throw InputError{fmt::format("the {} is empty: {}", role, hint)};
    if (auto pieces = pieces_in(word)) return std::move(*pieces);
    const std::size_t unknown = upper_case(word).find_first_not_of(piece_letters);
    throw InputError{fmt::format("unknown piece {} in the {} {}: {}", in_quotes(word.substr(unknown, 1)), role,
                                 in_quotes(word), hint)};
}

Bag bag_of_size(unsigned size, std::span<const Piece> queue) {
    const std::size_t drawn = piece_count - size;
    if (drawn > queue.size()) {
        throw ImpossibleBag{
            ImpossibleBag::Cause::queue_too_short,
            fmt::format("a bag of {} has dealt {} pieces, but the queue shows only {}: give the bag's letters", size,
                        drawn, queue.size())};
    }
    const PieceSet dealt = set_of(queue.last(drawn));
    if (dealt.size() != drawn) {
        throw ImpossibleBag{ImpossibleBag::Cause::queue_repeats,
                            fmt::format("a bag of {} is impossible: it would have dealt {}, which repeats a piece",
                                        size, letters_of(queue.last(drawn)))};
    }
    return Bag{PieceSet{PieceSet::all().bits() & ~dealt.bits()}};
}

}  // namespace

std::optional<std::vector<Piece>> pieces_in(std::string_view word) {
    std::vector<Piece> pieces;
    for (const char letter : upper_case(word)) {
        const std::size_t index = piece_letters.find(letter);
        if (index == std::string_view::npos) return std::nullopt;
        pieces.push_back(all_pieces[index]);
    }
    return pieces;
}

PieceSet set_of(std::span<const Piece> pieces) {
    PieceSet set;
    for (const Piece piece : pieces) set = set.with(piece);
    return set;
}

std::vector<Piece> read_queue(std::string_view word) {
    std::vector<Piece> queue = read_pieces(word, "queue", "the pieces are I, J, L, O, S, T and Z");
    require_queue_length(queue.size());
    return queue;
}

std::optional<unsigned> bag_size_in(std::string_view word) {
    if (word.size() != 1 || word[0] < '1' || word[0] > '7') return std::nullopt;
    return static_cast<unsigned>(word[0] - '0');
}

Bag read_bag(std::string_view word, std::span<const Piece> queue) {
    if (const std::optional<unsigned> size = bag_size_in(word)) return bag_of_size(*size, queue);
    constexpr std::string_view hint = "a bag is letters of IJLOSTZ, or a size from 1 to 7";
    if (number_in(word)) throw InputError{fmt::format("a bag of {} pieces is impossible: {}", in_quotes(word), hint)};
    return Bag{set_of(read_pieces(word, "bag", hint))};
}

Field read_field(std::string_view word) {
    const auto hash = number_in(word);
    if (!hash || *hash > Field::four_line_clear().hash()) {
        throw InputError{
            fmt::format("the field {} is not a hash, which is a whole number below 2^40", in_quotes(word))};
    }
    return Field{*hash};
}

std::vector<std::string> drawing_of(Field field, Piece piece, std::uint64_t cells) {
    std::vector<std::string> rows;
    for (int y = Field::height - 1; y >= 0; --y) {
        std::string& row = rows.emplace_back();
        for (int x = 0; x < Field::width; ++x) {
            const char background = field.is_filled({x, y}) ? 'X' : '_';
            row += Field{cells}.is_filled({x, y}) ? letter_of(piece) : background;
        }
    }
    return rows;
}

}  // namespace unvex::pc
