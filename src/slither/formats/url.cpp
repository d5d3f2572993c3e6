// puzz.link and its forks: `?slither/COLS/ROWS/BODY`.

#include <algorithm>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>
#include <unvex/slither/formats/cells.hpp>
#include <unvex/slither/formats/one_line.hpp>

namespace unvex::slither {
namespace {

constexpr unsigned longest_run = 20;

// A letter of the body is a clue with up to two blanks after it, or a run of blanks.
constexpr std::string_view letters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr unsigned first_run = 16;

void read_body(std::string_view body, Puzzle& puzzle) {
    std::size_t cell = 0;
    for (const char& letter : body) {
        const std::size_t code = letters.find(letter);
        if (letter != '.' && (code == std::string_view::npos || code == first_run - 1)) {
            throw InputError{fmt::format("{} cannot stand in a Slitherlink URL", in_quotes({&letter, 1}))};
        }
        if (letter == '.' || code >= first_run) {
            cell += letter == '.' ? 1 : code - first_run + 1;
            continue;
        }
        if (cell >= puzzle.size.cells()) throw InputError{"the URL has a clue past the last cell of its board"};
        puzzle.clues[cell] = static_cast<Clue>(code % 5);
        cell += 1 + code / 5;
    }
}

}  // namespace

// A link to a page with no puzzle in it is only words.
bool is_url(std::string_view word) {
    const std::size_t query = word.find('?');
    const std::string rest = upper_case(word.substr(query + 1));
    const bool has_type =
        query != std::string_view::npos || rest.substr(0, rest.find('/')).find("SLITHER") != std::string::npos;
    return has_type && std::ranges::count(rest, '/') >= 2;
}

Puzzle read_url(std::string_view word) {
    const std::string upper = upper_case(word.substr(word.find('?') + 1));
    std::string_view rest = upper;
    const auto take = [&] {
        const std::string_view part = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(rest.size(), part.size() + 1));
        return part;
    };
    // The editor's links have a suffix on the type.
    const std::string_view whole_type = take();
    const std::string_view type = whole_type.substr(0, whole_type.find('_'));
    if (type != "SLITHER" && type != "SLITHERLINK") {
        throw InputError{fmt::format("this is not a puzz.link URL of plain Slitherlink: it has {} for `slither`",
                                     in_quotes(word.substr(word.find('?') + 1, type.size())))};
    }
    const std::string_view cols = take();
    if (!cols.empty() && !number_in(cols)) {
        throw InputError{"this URL is of a variant of Slitherlink, with other rules"};
    }
    Puzzle puzzle = Puzzle::blank(read_size(take(), cols));
    read_body(take(), puzzle);
    return puzzle;
}

std::string url_of(const Puzzle& puzzle) {
    const unsigned cells = puzzle.size.cells();
    const auto blanks_from = [&](unsigned cell, unsigned most) {
        unsigned blanks = 0;
        while (blanks < most && (cell + blanks >= cells || puzzle.clues[cell + blanks] == no_clue)) ++blanks;
        return blanks;
    };
    std::string url = fmt::format("https://puzz.link/p?slither/{}/{}/", puzzle.size.cols, puzzle.size.rows);
    for (unsigned cell = 0; cell < cells;) {
        const bool is_run = puzzle.clues[cell] == no_clue;
        const unsigned blanks =
            is_run ? blanks_from(cell, std::min(longest_run, cells - cell)) : blanks_from(cell + 1, 2);
        const unsigned code = is_run ? first_run + blanks - 1 : puzzle.clues[cell] + 5 * blanks;
        url += static_cast<char>(code < 10 ? '0' + code : 'a' + code - 10);
        cell += is_run ? blanks : blanks + 1;
    }
    return url;
}

}  // namespace unvex::slither
