#include <unvex/pc/formats/kick_file.hpp>

#include <map>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/pc/formats/regex.hpp>

namespace unvex::pc {
namespace {

constexpr std::string_view facings = "NESW";
constexpr std::size_t most_kicks = 32;

// By the key.
using Entries = std::map<std::string, std::pair<std::string, std::size_t>>;

Entries entries_in(std::string_view text) {
    const Regex key_form{"^[IJLOSTZ]\\.(N[ESW]|E[NSW]|S[NEW]|W[NES])$"};
    Entries entries;
    for (const Line& line : lines_of(text)) {
        std::string entry = upper_case(line.text);
        std::erase_if(entry, [](char letter) { return letter == ' ' || letter == '\t'; });
        const std::size_t equals = entry.find('=');
        if (equals == std::string::npos && (entry.starts_with('!') || entries.empty())) continue;
        if (equals == std::string::npos || !key_form.is_found_in(entry.substr(0, equals))) {
            throw InputError{fmt::format("{} is not like L.NE=(0,0)(-1,+1)", in_quotes(line.text)), line.number};
        }
        if (!entries.try_emplace(entry.substr(0, equals), entry.substr(equals + 1), line.number).second) {
            throw InputError{fmt::format("{} is given twice", entry.substr(0, equals)), line.number};
        }
    }
    return entries;
}

// The file's shifts are about the centre, which moves within the box as the piece turns.
std::vector<Kick> kicks_for(const Entries::mapped_type& entry, const Entries& entries, Point in_box) {
    auto [list, line] = entry;
    for (std::size_t copies = 0; list.starts_with('&'); ++copies) {
        const auto other = entries.find(list.substr(1));
        if (other == entries.end() || copies > entries.size()) {
            throw InputError{fmt::format("{} leads to no kicks", in_quotes(list)), line};
        }
        list = other->second.first;
    }
    static const Regex list_form{R"(^(\(@?[-+]?\d,[-+]?\d\))*$)"};
    if (!list_form.is_found_in(list)) {
        throw InputError{fmt::format("{} is no list of shifts like (0,0)(-1,+1)", in_quotes(list)), line};
    }
    std::vector<Kick> kicks;
    for (std::size_t open = list.find('('); open != std::string::npos; open = list.find('(', open + 1)) {
        const bool is_marked = list[open + 1] == '@';
        const Point shift = Point{std::stoi(list.substr(open + (is_marked ? 2 : 1), 2)),
                                  std::stoi(list.substr(list.find(',', open) + 1, 2))} -
                            in_box;
        if (std::max(std::abs(shift.x), std::abs(shift.y)) > Kicks::longest || kicks.size() == most_kicks) {
            throw InputError{fmt::format("a turn may have {} kicks, of up to {} cells", most_kicks, Kicks::longest),
                             line};
        }
        kicks.push_back({shift, is_marked});
    }
    return kicks;
}

}  // namespace

Kicks read_kick_file(std::string_view text) {
    const Entries entries = entries_in(text);
    const bool has_half_turns = std::ranges::any_of(entries, [](const auto& entry) {
        return (facings.find(entry.first[2]) + facings.find(entry.first[3])) % 2 == 0;
    });
    Kicks kicks;
    for (const Piece piece : all_pieces) {
        for (unsigned turn = 0; turn < orientation_count * orientation_count; ++turn) {
            const unsigned from = turn / orientation_count;
            const unsigned to = turn % orientation_count;
            if (from == to || ((from + to) % 2 == 0 && !has_half_turns)) continue;
            const std::string key{letter_of(piece), '.', facings[from], facings[to]};
            if (!entries.contains(key)) throw InputError{key + " is missing"};
            kicks.of(piece, from, to) =
                kicks_for(entries.at(key), entries, centre_of(piece, to) - centre_of(piece, from));
        }
    }
    return kicks;
}

}  // namespace unvex::pc
