#include <unvex/slither/formats/cells.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>

namespace unvex::slither {

std::optional<Clue> clue_in(char letter) {
    if (letter >= '0' && letter <= '4') return static_cast<Clue>(letter - '0');
    if (letter == '.' || letter == '-' || letter == '_' || letter == '?') return no_clue;
    return std::nullopt;
}

Clue read_clue(std::string_view word, std::size_t line) {
    if (const auto clue = word.size() == 1 ? clue_in(word[0]) : std::nullopt) return *clue;
    throw InputError{fmt::format("{} is not a clue: a cell is 0 to 4, or . for none", in_quotes(word)), line};
}

char letter_of(Clue clue, char blank) {
    return clue == no_clue ? blank : static_cast<char>('0' + clue);
}

std::string letters_of(const Puzzle& puzzle, char blank) {
    std::string letters(puzzle.clues.size(), ' ');
    std::ranges::transform(puzzle.clues, letters.begin(), [&](Clue clue) { return letter_of(clue, blank); });
    return letters;
}

std::string letters_of(const Loop& loop, char inside, char outside) {
    std::string letters(loop.size(), ' ');
    std::ranges::transform(loop, letters.begin(), [&](std::uint8_t flag) { return flag != 0 ? inside : outside; });
    return letters;
}

std::string in_rows(std::string_view letters, unsigned cols, std::string_view gap, std::string_view end) {
    std::string text;
    for (std::size_t index = 0; index < letters.size(); ++index) {
        text += letters[index];
        text += (index + 1) % cols == 0 ? end : gap;
    }
    return text;
}

Size read_size(std::string_view word) {
    const std::size_t times = word.find_first_of("xX");
    return times == std::string_view::npos ? read_size(word, word)
                                           : read_size(word.substr(0, times), word.substr(times + 1));
}

Size read_size(std::string_view rows, std::string_view cols) {
    const auto number = [](std::string_view word) {
        if (const auto value = number_in(word)) return *value;
        throw InputError{fmt::format("{} is not a number of rows or columns", in_quotes(word))};
    };
    return valid_size(number(rows), number(cols));
}

std::optional<Loop> loop_in(std::string_view letters, Size size) {
    if (letters.size() != size.cells() || letters.find_first_not_of("1xX0-.") != std::string_view::npos) {
        return std::nullopt;
    }
    Loop loop(size.cells());
    std::ranges::transform(letters, loop.begin(),
                           [](char letter) { return letter == '1' || letter == 'x' || letter == 'X' ? 1 : 0; });
    return loop;
}

}  // namespace unvex::slither
