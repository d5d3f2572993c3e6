#include <algorithm>

#include <fmt/format.h>

#include <unvex/core/errors.hpp>
#include <unvex/slither/formats/cells.hpp>
#include <unvex/slither/formats/one_line.hpp>

namespace unvex::slither {
namespace {

// The places of the rows in a line, the likeliest first: after a name of one word, with no name, after a longer one.
std::vector<std::size_t> places_of_size(std::span<const std::string_view> words) {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place + 2 < words.size(); ++place) {
        if (number_in(words[place]) && number_in(words[place + 1])) {
            places.insert(place == 1 ? places.begin() : places.end(), place);
        }
    }
    return places;
}

}  // namespace

std::optional<Entry> read_list_line(std::span<const std::string_view> words) {
    for (const std::size_t place : places_of_size(words)) {
        const std::string_view cells = words[place + 2];
        if (number_in(words[place]).value_or(0) * number_in(words[place + 1]).value_or(0) != cells.size()) continue;
        Entry entry{.name = fmt::format("{}", fmt::join(words.first(place), " ")),
                    .puzzle = {read_size(words[place], words[place + 1]), {}}};
        for (const char& letter : cells) entry.puzzle.clues.push_back(read_clue({&letter, 1}, 0));
        if (const auto loop = loop_in(place + 3 < words.size() ? words[place + 3] : "", entry.puzzle.size)) {
            entry.marks = outline_of(*loop, entry.puzzle.size);
        }
        return entry;
    }
    return std::nullopt;
}

void refuse_broken_list_line(std::span<const std::string_view> words) {
    for (const std::size_t place : places_of_size(words)) {
        const std::string_view cells = words[place + 2];
        if (!clue_in(cells[0]) || (cells.size() < 3 && place + 3 < words.size())) continue;
        const Size size = read_size(words[place], words[place + 1]);
        throw InputError{fmt::format("a board of {}x{} has {} cells, but this line gives {}", size.rows, size.cols,
                                     size.cells(), cells.size())};
    }
}

std::string list_name_of(const Entry& entry) {
    std::string name = fmt::format("{}", fmt::join(words_of(entry.name), "_"));
    std::ranges::replace(name, '#', '_');
    // A name such as `slitherlink/easy/1.txt` would be read back as a link.
    if (is_url(name)) std::ranges::replace(name, '/', '_');
    if (is_loopy_id(name)) name.insert(0, "puzzle_");
    return name.empty() ? "puzzle" : name;
}

std::string list_line_of(const Entry& entry) {
    const Size size = entry.puzzle.size;
    return fmt::format("{} {} {} {}", list_name_of(entry), size.rows, size.cols, letters_of(entry.puzzle));
}

}  // namespace unvex::slither
