#include <unvex/pc/formats/weights.hpp>

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/notation.hpp>

namespace unvex::pc {
namespace {

using Words = std::vector<std::string_view>;

std::optional<PieceSet> bag_named(std::string_view word) {
    if (upper_case(word) == "NULL") return PieceSet{};
    const auto pieces = pieces_in(word);
    return pieces ? std::optional{set_of(*pieces)} : std::nullopt;
}

std::string name_of(PieceSet bag) {
    return bag.empty() ? "null" : letters_of(bag);
}

std::optional<PerPiece<Piece>> columns_named(const Words& words) {
    std::vector<Piece> columns;
    for (const std::string_view word : words) {
        if (const auto pieces = pieces_in(word); pieces && pieces->size() == 1) columns.push_back(pieces->front());
    }
    if (columns.size() != piece_count || set_of(columns) != PieceSet::all()) return std::nullopt;
    PerPiece<Piece> order{};
    std::ranges::copy(columns, order.begin());
    return order;
}

// Hydra reads a stream of words, so a row may break across lines, and a line may hold several.
class WeightsReader {
public:
    void read_line(const Line& line) {
        const Words words = words_of(line.text);
        if (!bag_ && reads_as_heading(words)) return;
        for (const std::string_view word : words) {
            if (row_is_open()) {
                read_weight(word, line.number);
            } else {
                open_row(word, line.number);
            }
        }
    }

    [[nodiscard]] Weights finish() const {
        if (!bag_) throw InputError{"there are no weights: a row is a bag and seven numbers"};
        if (row_is_open()) throw short_row();
        for (unsigned bits = 0; bits < PieceSet::all().bits(); ++bits) {
            if (line_of_row_[bits] == 0) {
                throw InputError{fmt::format("there is no row for the bag {}", name_of(PieceSet{bits}))};
            }
        }
        return weights_;
    }

private:
    // Taking a damaged first row for a title loses nothing silently: its bag then has no row.
    bool reads_as_heading(const Words& words) {
        const auto is_number = [](std::string_view word) { return number_in(word).has_value(); };
        if (std::cmp_greater_equal(std::ranges::count_if(words, is_number), piece_count)) return false;
        const auto columns = columns_named(words);
        columns_ = columns.value_or(columns_);
        return columns || !bag_named(words.front());
    }

    [[nodiscard]] bool row_is_open() const { return bag_ && weights_read_ < piece_count; }
    [[nodiscard]] PieceSet bag() const { return bag_.value_or(PieceSet{}); }

    [[nodiscard]] InputError short_row() const {
        return InputError{fmt::format("the row of {} has {} weights, not 7", name_of(bag()), weights_read_),
                          line_of_row_[bag().bits()]};
    }

    void open_row(std::string_view word, std::size_t line) {
        const std::optional<PieceSet> named = bag_named(word);
        if (!named && bag_ && line == line_of_row_[bag().bits()]) {
            throw InputError{
                fmt::format("the row of {} goes on after its 7 weights, with {}", name_of(bag()), in_quotes(word)),
                line};
        }
        if (!named) {
            throw InputError{
                fmt::format("{} is not a bag: a row starts with letters of IJLOSTZ, or null", in_quotes(word)), line};
        }
        if (const std::size_t earlier = std::exchange(line_of_row_[named->bits()], line); earlier != 0) {
            throw InputError{fmt::format("the bag {} already has a row, on line {}", name_of(*named), earlier), line};
        }
        bag_ = named;
        weights_read_ = 0;
    }

    void read_weight(std::string_view word, std::size_t line) {
        if (bag_named(word)) throw short_row();
        const std::string_view digits = word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
        if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
            throw InputError{fmt::format("the weight {} is not a whole number", in_quotes(word)), line};
        }
        const Cost weight = number_in(digits).value_or(Weights::failure + 1);
        if (weight > Weights::failure || (weight > 0 && word.starts_with('-'))) {
            throw WeightOutOfRange{fmt::format("the weight {} is outside the range 0 to 2^32", in_quotes(word)), line};
        }
        if (weight > 0 && bag() == PieceSet::all()) {
            throw InputError{"the full bag weighs nothing: the row for a bag that has run out is null", line};
        }
        weights_.rows[bag().bits()][id(columns_[weights_read_++])] = weight;
    }

    Weights weights_;
    PerPiece<Piece> columns_ = all_pieces;
    std::array<std::size_t, PieceSet::possible_sets> line_of_row_{};
    std::optional<PieceSet> bag_;
    std::size_t weights_read_ = 0;
};

}  // namespace

Weights read_weights(std::string_view text) {
    WeightsReader reader;
    for (const Line& line : lines_of(text)) reader.read_line(line);
    return reader.finish();
}

}  // namespace unvex::pc
