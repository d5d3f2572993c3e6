#include <unvex/pc/formats/queue_filter.hpp>

#include <string>

#include <unvex/pc/formats/notation.hpp>

namespace unvex::pc {
namespace {

using Filter = Condition<std::string_view>;

// A run of letters, all of which are meant, or a set in brackets, any of which is.
struct Group {
    std::string letters;
    bool is_any = false;
};

std::string read_letters(Scanner& scanner) {
    for (std::string letters;;) {
        if (const std::optional<Piece> piece = scanner.takes_piece()) {
            letters += letter_of(*piece);
        } else if (scanner.takes("*")) {
            letters += piece_letters;
        } else {
            return letters;
        }
    }
}

std::vector<Group> read_groups(Scanner& scanner) {
    for (std::vector<Group> groups;;) {
        const bool is_any = scanner.takes("[");
        std::string letters = read_letters(scanner);
        if (letters.empty() && (is_any || groups.empty())) scanner.refuse("a piece is missing");
        if (letters.empty()) return groups;
        if (is_any) scanner.expect("]");
        groups.push_back({std::move(letters), is_any});
    }
}

// A piece that the queue lacks is not before anything.
bool comes_before(Group early, Group late, std::string_view queue) {
    for (const char letter : queue) {
        if (const std::size_t place = late.letters.find(letter); place != std::string::npos) {
            if (!late.is_any || late.letters.erase(place, 1).empty()) return false;
        } else if (const std::size_t own = early.letters.find(letter); own != std::string::npos) {
            if (early.is_any || early.letters.erase(own, 1).empty()) return true;
        }
    }
    return false;
}

Filter order_filter(const std::vector<Group>& earlier, const std::vector<Group>& later) {
    return [=](std::string_view queue) {
        return std::ranges::all_of(earlier, [&](const Group& early) {
            return std::ranges::all_of(later, [&](const Group& late) { return comes_before(early, late, queue); });
        });
    };
}

struct Comparison {
    std::string_view sign;
    bool if_fewer;
    bool if_equal;
    bool if_more;
};

Filter count_filter(const std::vector<Group>& groups, Comparison comparison, std::ptrdiff_t number) {
    return [=](std::string_view queue) {
        const auto holds = [&](char letter) {
            const std::ptrdiff_t count = std::ranges::count(queue, letter);
            return (count < number && comparison.if_fewer) || (count == number && comparison.if_equal) ||
                   (count > number && comparison.if_more);
        };
        return std::ranges::all_of(groups, [&](const Group& group) {
            return group.is_any ? std::ranges::any_of(group.letters, holds) : std::ranges::all_of(group.letters, holds);
        });
    };
}

Filter read_comparison(Scanner& scanner) {
    constexpr std::array<Comparison, 7> comparisons{{{"<=", true, true, false},
                                                     {">=", false, true, true},
                                                     {"!=", true, false, true},
                                                     {"==", false, true, false},
                                                     {"=", false, true, false},
                                                     {"<", true, false, false},
                                                     {">", false, false, true}}};
    const std::vector<Group> groups = read_groups(scanner);
    for (const Comparison& comparison : comparisons) {
        if (!scanner.takes(comparison.sign)) continue;
        if (const std::optional<unsigned> number = scanner.takes_number(2)) {
            return count_filter(groups, comparison, *number);
        }
        if (comparison.sign != "<") scanner.refuse("a number is missing");
        return order_filter(groups, read_groups(scanner));
    }
    scanner.refuse("a comparison such as `=1` or `<Z` is missing");
}

}  // namespace

Filter read_queue_filter(Scanner& scanner) {
    return read_condition<std::string_view>(scanner, [&](const std::function<Filter()>& read_term) -> Filter {
        if (scanner.takes("/")) {
            return [regex = scanner.take_regex()](std::string_view queue) { return regex.is_found_in(queue); };
        }
        const std::optional<unsigned> number = scanner.takes_number(2);
        if (!number) return read_comparison(scanner);
        const bool is_range = scanner.takes("-");
        const std::size_t first = is_range ? *number : 0;
        const std::optional<unsigned> end = is_range ? scanner.takes_number(2) : number;
        if (!end || *end < first) scanner.refuse("the end of the range is missing, or before its start");
        scanner.expect(":");
        return [first, end = *end, term = read_term()](std::string_view queue) {
            return term(queue.substr(std::min(first, queue.size()), end - first));
        };
    });
}

}  // namespace unvex::pc
