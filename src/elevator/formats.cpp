#include <unvex/elevator/formats.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>
#include <tsl/robin_map.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/text.hpp>
#include <unvex/elevator/words.hpp>

namespace unvex::elevator {
namespace {

// Up to this many elements, a plain search for a name beats a hash map.
constexpr std::size_t few_elements = 16;

bool is_article(std::string_view word) {
    return word == "a" || word == "an";
}

bool is_filler(std::string_view word) {
    return word == "and" || word == "the" || word == "contains" || word == "nothing" || word == "relevant";
}

bool is_noun(std::string_view word) {
    return word == "generator" || word == "compatible" || word == "microchip" || word == "floor";
}

// 0 if it is no ordinal.
unsigned floor_named(std::string_view word) {
    constexpr std::array<std::string_view, most_floors> spelled{"first", "second",  "third",  "fourth", "fifth",
                                                                "sixth", "seventh", "eighth", "ninth"};
    for (unsigned floor = 1; floor <= most_floors; ++floor) {
        const std::string_view ordinal = spelled[floor - 1];
        const bool is_short =
            word.size() == 3 && word[0] == static_cast<char>('0' + floor) && ordinal.ends_with(word.substr(1));
        if (word == ordinal || is_short) return floor;
    }
    return 0;
}

void require_room(std::size_t elements, std::size_t line) {
    if (elements > most_elements) {
        throw InputError{fmt::format("more than the limit of {} elements", most_elements), line};
    }
}

// Sentences are only a stream of words: `ORDINAL floor` sets the floor, and `NAME generator` or `NAME-compatible
// microchip` puts an item on it. Any word that fits no phrase is an error, so no item can be dropped.
class SentenceReader {
public:
    SentenceReader(std::string_view text, unsigned floors) : text_{text}, words_{text}, floors_{floors} {}

    std::vector<Element> read() {
        elements_.reserve(few_elements / 2);
        std::string_view last;
        for (std::string_view word = next(); !word.empty(); last = std::exchange(word, next())) {
            if (is_article(word)) {
                read_phrase(next(), word);
            } else if (!is_filler(word)) {
                read_phrase(word, word);
            }
        }
        if (last == "contains" || last == "and") refuse(last, "the text ends in the middle of a sentence");
        if (floor_ == 0) throw InputError{"there is no sentence such as `The first floor contains ...`"};
        return std::move(elements_);
    }

private:
    std::string_view next() {
        const std::string_view word = words_.next();
        return word.starts_with('#') ? first_after_line_of(word) : word;
    }

    [[nodiscard]] std::size_t end_of_line(std::string_view word) const {
        return std::min(text_.find_first_of("\r\n", words_.place_of(word)), text_.size());
    }

    [[gnu::noinline]] std::string_view first_after_line_of(std::string_view word) {
        do {
            const std::size_t end = end_of_line(word);
            while (!word.empty() && words_.place_of(word) < end) word = words_.next();
        } while (word.starts_with('#'));
        return word;
    }

    [[nodiscard]] std::size_t line_of(std::string_view word) const {
        return all_lines_of(text_.substr(0, words_.place_of(word) + 1)).size();
    }

    [[noreturn]] void refuse(std::string_view word, const std::string& cause) const {
        static_cast<void>(all_lines_of(text_.substr(0, few_elements)));  // refuses what is not text
        throw InputError{cause, line_of(word)};
    }

    // `first` is where the phrase began, which may be an article.
    void read_phrase(std::string_view name, std::string_view first) {
        const std::string_view noun = next();
        if (noun == "generator") return put(name, &Element::generator, "generator");
        if (noun == "microchip" || (noun == "compatible" && next() == "microchip")) {
            return put(name, &Element::chip, "microchip");
        }
        if (noun == "floor") return choose_floor(name);
        if (name.empty()) refuse(first, "the text ends in the middle of an item");
        if (is_noun(name)) refuse(name, fmt::format("{} has no name before it", in_quotes(name)));
        refuse(name,
               fmt::format("{} is not `NAME generator`, `NAME-compatible microchip` or `ORDINAL floor`",
                           in_quotes(text_.substr(words_.place_of(name), end_of_line(name) - words_.place_of(name)))));
    }

    void choose_floor(std::string_view ordinal) {
        floor_ = floor_named(ordinal);
        if (floor_ == 0) refuse(ordinal, fmt::format("{} is no floor that is known", in_quotes(ordinal)));
        if (floor_ > floors_) {
            refuse(ordinal, fmt::format("the building has no {} floor, only {} (see --floors)", ordinal, floors_));
        }
    }

    Element& element_named(std::string_view name) {
        if (elements_.size() < few_elements) {
            const auto known = std::ranges::find(elements_, name, &Element::name);
            if (known != elements_.end()) return *known;
            few_names_[elements_.size()] = name;
            return elements_.emplace_back(std::string{name});
        }
        if (!by_name_) {
            by_name_.emplace();
            for (const std::string_view known : few_names_) by_name_->emplace(known, by_name_->size());
        }
        const auto [entry, is_new] = by_name_->try_emplace(name, elements_.size());
        if (is_new) elements_.emplace_back(std::string{name});
        require_room(elements_.size(), 0);
        return elements_[entry->second];
    }

    void put(std::string_view name, std::uint8_t Element::* item, const char* noun) {
        if (floor_ == 0) refuse(name, "an item comes before any floor is named");
        if (is_article(name) || is_filler(name) || is_noun(name)) refuse(name, fmt::format("a {} has no name", noun));
        std::uint8_t& floor = element_named(name).*item;
        if (floor != nowhere) {
            refuse(name, fmt::format("the {} of {} is already on floor {}", noun, in_quotes(name), floor));
        }
        floor = static_cast<std::uint8_t>(floor_);
    }

    std::string_view text_;
    Words words_;
    unsigned floors_;
    unsigned floor_ = 0;
    std::vector<Element> elements_;
    std::array<std::string_view, few_elements> few_names_;
    std::optional<tsl::robin_map<std::string_view, std::size_t>> by_name_;
};

bool looks_like_pairs(std::string_view word) {
    return word.size() >= 2 && number_in(word.substr(0, 2)) && (word.size() == 2 || word[2] == 'x' || word[2] == 'X');
}

// A title has a real word, and none that a sentence or an item has, or that is as odd as a mistyped one.
bool is_title(std::string_view line) {
    Words words{line};
    bool has_real_word = false;
    for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
        const bool is_letters = std::ranges::all_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
        if (is_noun(word) || word == "contains" || (!is_letters && !number_in(word))) return false;
        has_real_word |= is_letters && word.size() > 2;
    }
    return has_real_word;
}

// Web pages and word processors put in spaces and hyphens that do not break.
std::string with_plain_spaces(std::string_view text) {
    std::string plain{text};
    for (const std::string_view odd : {"\u00a0", "\u202f", "\u2010", "\u2011"}) {
        for (std::size_t place = plain.find(odd); place != std::string::npos; place = plain.find(odd, place)) {
            plain.replace(place, odd.size(), odd.size(), ' ');
        }
    }
    return plain;
}

}  // namespace

std::vector<Element> read_pairs(std::string_view text, unsigned floors) {
    std::vector<Element> elements;
    for (const Line& line : lines_of(text)) {
        for (const std::string_view word : words_of(line.text)) {
            const auto count = word.size() > 2 ? number_in(word.substr(3)) : 1;
            if (!looks_like_pairs(word) || !count || word.starts_with("00")) {
                throw InputError{fmt::format("{} is not like 23x4: the generator's floor, the chip's, and how many",
                                             in_quotes(word)),
                                 line.number};
            }
            const auto generator = static_cast<std::uint8_t>(word[0] - '0');
            const auto chip = static_cast<std::uint8_t>(word[1] - '0');
            if (std::max(generator, chip) > floors) {
                throw InputError{
                    fmt::format("{}: the building has only {} floors (see --floors)", in_quotes(word), floors),
                    line.number};
            }
            require_room(elements.size() + std::min<std::size_t>(*count, most_elements + 1), line.number);
            for (std::size_t made = 0; made < *count; ++made) {
                elements.push_back({fmt::format("e{}", elements.size() + 1), generator, chip});
            }
        }
    }
    return elements;
}

std::vector<Element> read_elements(std::string_view text, unsigned floors, std::string* title) {
    text = without_byte_order_mark(text);
    const auto lacks = [&](char byte) { return text.find(byte) == std::string_view::npos; };
    if (text.starts_with("The first floor") && lacks('\xc2') && lacks('\xe2')) {
        return SentenceReader{text, floors}.read();
    }

    std::string plain = with_plain_spaces(text);
    const std::vector<Line> lines = lines_of(plain);
    if (lines.empty()) throw InputError{"the file is empty"};
    const bool has_title = lines.size() > 1 && is_title(lines[0].text);
    const bool has_pairs = looks_like_pairs(words_of(lines[has_title ? 1 : 0].text)[0]);
    if (has_title && title != nullptr) *title = lines[0].text;
    // Blanked, so that the lines keep their numbers.
    const std::span heading{plain.data(),
                            static_cast<std::size_t>(lines[has_title ? 1 : 0].text.data() - plain.data())};
    std::ranges::replace_if(heading, [](char letter) { return letter != '\r' && letter != '\n'; }, ' ');
    return has_pairs ? read_pairs(plain, floors) : SentenceReader{plain, floors}.read();
}

void append_move(std::string& text, const Puzzle& puzzle, const Plan& plan, std::size_t index) {
    const auto [to_floor, load] = plan[index];
    text.append(index == 0 || to_floor > plan[index - 1].to_floor ? "up to " : "down to ");
    text += static_cast<char>('0' + to_floor);
    for (const Item& item : load) {
        text.append(&item == load.data() ? ": " : ", ").append(puzzle.elements[item.element].name);
        text.append(item.is_chip ? " microchip" : " generator");
    }
}

}  // namespace unvex::elevator
