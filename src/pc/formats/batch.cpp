#include <unvex/pc/formats/batch.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <unvex/pc/formats/notation.hpp>

namespace unvex::pc {

std::size_t heading_lines(std::span<const Line> lines) {
    const auto is_query = [](const Line& line) {
        const auto words = words_of(line.text);
        const auto is_piece = [](char letter) { return piece_letters.find(letter) != std::string_view::npos; };
        const auto pieces = static_cast<std::size_t>(std::ranges::count_if(upper_case(words[0]), is_piece));
        const std::string_view first = words[0];
        if (pieces == first.size() || (pieces + 1 == first.size() && pieces > 4)) return true;
        const bool capitalised = first[0] >= 'A' && first[0] <= 'Z' && upper_case(first) != first;
        const bool has_bag = words.size() == 2 && (pieces_in(words[1]) || bag_size_in(words[1]));
        return !capitalised && (has_bag || 2 * pieces >= first.size());
    };
    std::size_t headings = 0;
    while (headings < lines.size() && !is_query(lines[headings])) {
        if (upper_case(words_of(lines[headings++].text)[0]) == "QUEUE") break;
    }
    return headings;
}

Query read_batch_line(std::string_view line, Query settings) {
    const auto words = words_of(line);
    if (words.size() != 2) {
        throw InputError{fmt::format("expected a queue and a bag, but {} has {} word{}", in_quotes(line), words.size(),
                                     words.size() == 1 ? "" : "s")};
    }
    settings.queue = read_queue(words[0]);
    settings.bag = read_bag(words[1], settings.queue);
    return settings;
}

}  // namespace unvex::pc
