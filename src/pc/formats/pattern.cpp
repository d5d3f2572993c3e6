#include <unvex/pc/formats/pattern.hpp>

#include <set>
#include <utility>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/pc/formats/queue_filter.hpp>

namespace unvex::pc {
namespace {

constexpr unsigned deepest_files = 8;

// For the part of a pattern that a filter must see whole.
constexpr unsigned whole = 1000;

void sort_distinct(std::vector<Queue>& queues, const Budget& budget) {
    std::size_t steps = 0;
    const auto is_less = [&](Queue one, Queue other) {
        if (++steps % (1 << 20) == 0) budget.check();
        return one < other;
    };
    if (!std::ranges::is_sorted(queues)) std::ranges::sort(queues, is_less);
    queues.erase(std::ranges::unique(queues).begin(), queues.end());
}

// Adds each order of `length` of the pieces, ascending.
void add_orders(Counts counts, unsigned length, Queue before, std::vector<Queue>& queues) {
    if (length == 0) return queues.push_back(before);
    for (const Piece piece : all_pieces) {
        if (count_of(piece, counts) > 0) add_orders(counts - one(piece), length - 1, before << 3 | id(piece), queues);
    }
}

// Whether a filter comes before the end of the pieces that start here.
bool has_filter_ahead(std::string_view text) {
    int depth = 0;
    for (const char letter : text) {
        if (depth == 0 && (letter == '{' || letter == ',' || letter == ';' || letter == ')')) return letter == '{';
        depth += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
    }
    return false;
}

struct Reading {
    const FileLoader& load;
    const Budget& budget;
    unsigned files = 0;
};

Pattern read_lines(std::string_view text, unsigned room, Reading reading);

// Each part is read with the `room` that is left for its pieces, and lists no more than that.
class LineReader {
public:
    LineReader(std::string_view text, Reading reading) : scanner_{text}, reading_{reading} {}

    // Adds its alternatives.
    void read(unsigned room, std::optional<Pattern>& all) {
        while (!scanner_.rest().empty()) {
            if (scanner_.takes(";")) continue;
            const bool is_quoted = scanner_.takes("'") || scanner_.takes("\"");
            add_alternative(read_sequence(room), all);
            if (is_quoted && !scanner_.takes("'")) scanner_.takes("\"");
            if (!scanner_.rest().empty() && !scanner_.sees(";")) {
                scanner_.refuse("expected a piece, `*` or a set in brackets");
            }
        }
    }

private:
    void require_room(std::size_t queues, unsigned length) const {
        if (length > longest_queue) scanner_.refuse(fmt::format("a queue may have {} pieces", longest_queue));
        if (queues > most_queues) {
            scanner_.refuse(fmt::format("it stands for more than the limit of {} queues", most_queues));
        }
        reading_.budget.check();
        reading_.budget.require_memory(2 * queues * sizeof(Queue), "the pattern");
    }

    void add_alternative(Pattern next, std::optional<Pattern>& all) const {
        if (!all) {
            all = std::move(next);
            return;
        }
        if (next.queues.length != all->queues.length) {
            scanner_.refuse(fmt::format("this has {} pieces, but the patterns before it have {}", next.full_length,
                                        all->full_length));
        }
        std::vector<Queue>& queues = all->queues.all;
        if (queues.size() + next.queues.all.size() > most_queues) sort_distinct(queues, reading_.budget);
        require_room(queues.size() + next.queues.all.size(), 0);
        queues.insert(queues.end(), next.queues.all.begin(), next.queues.all.end());
        if (all->last_bag != next.last_bag) all->last_bag.reset();
    }

    void append(Pattern& front, const Pattern& back) const {
        const unsigned length = back.queues.length;
        require_room(front.queues.all.size() * back.queues.all.size(), front.queues.length + length);
        std::vector<Queue> joined;
        joined.reserve(front.queues.all.size() * back.queues.all.size());
        for (const Queue first : front.queues.all) {
            for (const Queue second : back.queues.all) joined.push_back(first << 3 * length | second);
        }
        front = {{front.queues.length + length, std::move(joined)},
                 front.full_length + back.full_length,
                 length > 0 ? back.last_bag : front.last_bag};
    }

    Pattern read_sequence(unsigned room) {
        Pattern sequence{{0, {0}}};
        do {
            if (const unsigned left = room - sequence.queues.length; has_filter_ahead(scanner_.rest())) {
                append(sequence, filtered(read_elements(whole), left));
            }
            append(sequence, read_elements(room - sequence.queues.length));
        } while (scanner_.takes(","));
        if (sequence.full_length == 0) scanner_.refuse("expected a piece, `*` or a set in brackets");
        return sequence;
    }

    Pattern read_elements(unsigned room) {
        Pattern elements{{0, {0}}};
        while (const std::optional<Pattern> element = read_element(room - elements.queues.length)) {
            append(elements, *element);
        }
        return elements;
    }

    // Pieces that follow a filter without a comma join what the next filter sees.
    Pattern filtered(Pattern pattern, unsigned room) {
        while (scanner_.takes("{")) {
            const Condition<std::string_view> keeps = read_queue_filter(scanner_);
            scanner_.expect("}");
            std::size_t seen = 0;
            std::erase_if(pattern.queues.all, [&](Queue queue) {
                if (++seen % 4096 == 0) reading_.budget.check();
                return !keeps(letters_of(queue, pattern.queues.length));
            });
            if (has_filter_ahead(scanner_.rest())) append(pattern, read_elements(whole));
        }
        const unsigned cut = pattern.queues.length - std::min(room, pattern.queues.length);
        for (Queue& queue : pattern.queues.all) queue >>= 3 * cut;
        sort_distinct(pattern.queues.all, reading_.budget);
        pattern.queues.length -= cut;
        if (pattern.last_bag && cut > 0 && cut >= pattern.last_bag->drawn) pattern.last_bag.reset();
        if (pattern.last_bag) pattern.last_bag->drawn -= cut;
        return pattern;
    }

    std::optional<Pattern> read_element(unsigned room) {
        const Scanner::Nested nested{scanner_};
        if (scanner_.takes("(")) {
            Pattern inner = read_sequence(room);
            scanner_.expect(")");
            return inner;
        }
        if (scanner_.takes("<")) return read_file(std::string{scanner_.take_until('>')}, room);
        std::vector<PieceSet> slots;
        if (const std::optional<Piece> piece = scanner_.takes_piece()) return drawn_from({PieceSet{*piece}}, 1, room);
        if (scanner_.takes("[")) {
            slots = read_slots();
        } else if (scanner_.takes("*")) {
            for (const Piece piece : all_pieces) slots.emplace_back(piece);
        } else {
            return std::nullopt;
        }
        std::optional<unsigned> count = scanner_.takes("!") ? static_cast<unsigned>(slots.size()) : 1;
        if (scanner_.takes("p") || scanner_.takes("P")) count = scanner_.takes_number(2);
        if (!count || *count == 0 || *count > slots.size()) {
            scanner_.refuse(fmt::format("`p` needs a number from 1 to {}", slots.size()));
        }
        return drawn_from(slots, *count, room);
    }

    Pattern read_file(const std::string& name, unsigned room) {
        if (reading_.files == deepest_files) scanner_.refuse("files name each other too deeply");
        const std::string text = reading_.load(name);
        try {
            return read_lines(text, room, {reading_.load, reading_.budget, reading_.files + 1});
        } catch (const InputError& error) {
            throw InputError{fmt::format("{}:{}: {}", name, error.line(), error.what())};
        }
    }

    // After its `[`. Each slot holds one piece, of which inner brackets give a choice.
    std::vector<PieceSet> read_slots(bool is_inner = false) {
        const bool is_complement = scanner_.takes("^");
        std::vector<PieceSet> slots;
        while (!scanner_.takes("]")) {
            if (const std::optional<Piece> piece = scanner_.takes_piece()) {
                slots.emplace_back(*piece);
            } else if (scanner_.takes("*")) {
                for (const Piece each : all_pieces) slots.emplace_back(each);
            } else if (!is_inner && !is_complement && scanner_.takes("[")) {
                slots.push_back(all_of(read_slots(true)));
            } else {
                scanner_.refuse("expected a piece or `]`");
            }
        }
        if (is_complement) {
            const PieceSet others{PieceSet::all().bits() & ~all_of(std::exchange(slots, {})).bits()};
            for (const Piece piece : others) slots.emplace_back(piece);
        }
        if (slots.empty() || slots.size() > longest_queue) {
            scanner_.refuse(fmt::format("a set needs 1 to {} pieces", longest_queue));
        }
        return slots;
    }

    static PieceSet all_of(const std::vector<PieceSet>& slots) {
        unsigned bits = 0;
        for (const PieceSet slot : slots) bits |= slot.bits();
        return PieceSet{bits};
    }

    [[nodiscard]] Pattern drawn_from(const std::vector<PieceSet>& slots, unsigned count, unsigned room) const {
        std::set<Counts> choices{0};
        for (const PieceSet slot : slots) {
            require_room(4 * choices.size(), 0);
            for (const Counts before : std::exchange(choices, {})) {
                for (const Piece piece : slot) choices.insert(before + one(piece));
            }
        }
        const unsigned length = std::min(count, room);
        const bool is_bag = choices.size() == 1 && all_of(slots).size() == slots.size();
        Pattern pattern{{length, {}}, count, is_bag ? LastBag{all_of(slots), length} : LastBag{}};
        std::size_t orders = 0;
        for (const Counts counts : choices) require_room(orders += orders_of(counts, length), length);
        pattern.queues.all.reserve(orders);
        for (const Counts counts : choices) add_orders(counts, length, 0, pattern.queues.all);
        sort_distinct(pattern.queues.all, reading_.budget);
        return pattern;
    }

    // How many add_orders() gives, or a little over the limit.
    static std::size_t orders_of(Counts counts, unsigned length) {
        std::vector<double> ways(length + 1);
        ways[0] = 1;
        for (const Piece piece : all_pieces) {
            for (unsigned total = length; total > 0; --total) {
                double places = 1;
                for (unsigned own = 1; own <= std::min(total, count_of(piece, counts)); ++own) {
                    places = places * (total - own + 1) / own;
                    ways[total] += places * ways[total - own];
                }
            }
        }
        return static_cast<std::size_t>(std::min(ways[length], most_queues + 1.0));
    }

    Scanner scanner_;
    Reading reading_;
};

Pattern read_lines(std::string_view text, unsigned room, Reading reading) {
    std::optional<Pattern> all;
    const std::vector<Line> lines = lines_of(text);
    for (const Line& line : lines) {
        try {
            LineReader{line.text, reading}.read(room, all);
        } catch (const InputError& error) {
            throw InputError{error.what(), lines.size() > 1 ? line.number : 0};
        }
    }
    if (!all) throw InputError{"the pattern is empty"};
    sort_distinct(all->queues.all, reading.budget);
    return std::move(*all);
}

}  // namespace

Pattern read_pattern(std::string_view text, unsigned most_pieces, const FileLoader& load, const Budget& budget) {
    Pattern pattern = read_lines(text, most_pieces, {load, budget});
    if (pattern.queues.all.empty()) throw InputError{"no queue passes the pattern's filters"};
    return pattern;
}

std::string letters_of(Queue queue, unsigned length) {
    std::string letters(length, ' ');
    for (unsigned place = 0; place < length; ++place) letters[place] = letter_of(piece_at(queue, length, place));
    return letters;
}

std::string sorted_letters(Counts counts) {
    std::string letters;
    for (const Piece piece : players_order) letters.append(count_of(piece, counts), letter_of(piece));
    return letters;
}

}  // namespace unvex::pc
