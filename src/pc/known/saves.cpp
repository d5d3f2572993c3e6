#include <unvex/pc/known/saves.hpp>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/notation.hpp>

namespace unvex::pc {
namespace {

using Offer = std::vector<std::string>;

constexpr std::size_t kinds = PieceSet::possible_sets << 8;

Condition<std::string> read_test_of_save(Scanner& scanner) {
    if (scanner.takes("/")) {
        return [regex = scanner.take_regex()](const std::string& save) { return regex.is_found_in(save); };
    }
    std::string wanted;
    while (const std::optional<Piece> piece = scanner.takes_piece()) wanted += letter_of(*piece);
    if (wanted.empty()) scanner.refuse("expected pieces, or a regular expression between slashes");
    return [wanted](const std::string& save) {
        return std::ranges::all_of(wanted, [&](char letter) {
            return std::ranges::count(save, letter) >= std::ranges::count(wanted, letter);
        });
    };
}

}  // namespace

std::vector<Wish> read_wishes(std::string_view text) {
    Scanner scanner{text};
    // `^` asks for one save of which the term is false.
    const auto read_plain = [&](const std::function<Condition<Offer>()>& read_term) -> Condition<Offer> {
        if (scanner.takes("^")) {
            return [term = read_term()](const Offer& offer) {
                return std::ranges::any_of(offer, [&](const std::string& save) { return !term({save}); });
            };
        }
        return [test = read_test_of_save(scanner)](const Offer& offer) { return std::ranges::any_of(offer, test); };
    };
    std::vector<Wish> wishes;
    do {
        const std::string_view rest = scanner.rest();
        Condition<Offer> holds = read_condition<Offer>(scanner, read_plain);
        wishes.push_back({std::string{trimmed(rest.substr(0, rest.size() - scanner.rest().size()))}, std::move(holds)});
    } while (scanner.takes(","));
    if (!scanner.rest().empty()) scanner.refuse("expected `&&`, `||` or `,`");
    return wishes;
}

Saves::Saves(std::span<const KnownSolution> solutions, const Queues& queues, LastBag last_bag)
    : solutions_{solutions}, leftovers_(queues.all.size()) {
    for (const Queue queue : queues.all) {
        counts_.push_back(counts_of(queue, queues.length));
        PieceSet& rest = rests_.emplace_back(last_bag.pieces);
        for (unsigned back = 1; back <= last_bag.drawn; ++back) {
            rest = rest.without(piece_at(queue, queues.length, queues.length - back));
        }
    }
    std::map<Counts, QueueSet> by_pieces;
    for (const KnownSolution& solution : solutions) {
        by_pieces.try_emplace(solution.counts, queues.all.size()).first->second |= solution.covered;
    }
    for (const auto& [placed, covered] : by_pieces) {
        covered.for_each([&, counts = placed](std::size_t queue) { leftovers_[queue] |= leftover_of(queue, counts); });
    }
}

Saves::Leftovers Saves::leftover_of(std::size_t queue, Counts placed) const {
    return static_cast<Leftovers>(
        1U << std::min<std::size_t>(piece_count, static_cast<unsigned>(std::countr_zero(counts_[queue] - placed)) / 8));
}

std::vector<std::string> Saves::saves_of(std::size_t queue, Leftovers leftovers) const {
    Counts rest = 0;
    for (const Piece piece : rests_[queue]) rest += one(piece);
    if (leftovers >> piece_count != 0) return {sorted_letters(rest)};
    std::vector<std::string> saves;
    for (const Piece piece : PieceSet{leftovers}) saves.push_back(sorted_letters(rest + one(piece)));
    return saves;
}

QueueSet Saves::leaving(Piece piece) const {
    QueueSet some{leftovers_.size()};
    for (std::size_t queue = 0; queue < leftovers_.size(); ++queue) {
        if ((leftovers_[queue] >> id(piece) & 1) != 0) some.add(queue);
    }
    return some;
}

std::map<std::string, std::size_t> Saves::counts() const {
    std::map<std::string, std::size_t> counts;
    for (std::size_t queue = 0; queue < leftovers_.size(); ++queue) {
        for (const std::string& save : saves_of(queue, leftovers_[queue])) ++counts[save];
    }
    return counts;
}

QueueSet Saves::granting(const Wish& wish) const {
    std::vector<std::optional<bool>> known(kinds);
    QueueSet some{leftovers_.size()};
    for (std::size_t queue = 0; queue < leftovers_.size(); ++queue) {
        std::optional<bool>& holds = known[kind_of(queue, leftovers_[queue])];
        if (!holds) holds = leftovers_[queue] != 0 && wish.holds(saves_of(queue, leftovers_[queue]));
        if (holds.value_or(false)) some.add(queue);
    }
    return some;
}

std::vector<QueueSet> Saves::best_covered(std::span<const Wish> wishes) const {
    std::vector<std::optional<Leftovers>> known(kinds);
    const auto best_of = [&](std::size_t queue) {
        Leftovers best = 0;
        for (const Wish& wish : wishes) {
            for (unsigned left = leftovers_[queue]; left != 0; left &= left - 1) {
                const auto leftover = static_cast<Leftovers>(left & -left);
                if (wish.holds(saves_of(queue, leftover))) best |= leftover;
            }
            if (best != 0) break;
        }
        return best;
    };
    std::vector<QueueSet> covered;
    for (const KnownSolution& solution : solutions_) {
        QueueSet& some = covered.emplace_back(leftovers_.size());
        solution.covered.for_each([&](std::size_t queue) {
            std::optional<Leftovers>& best = known[kind_of(queue, leftovers_[queue])];
            if (!best) best = best_of(queue);
            if ((best.value_or(0) & leftover_of(queue, solution.counts)) != 0) some.add(queue);
        });
    }
    return covered;
}

}  // namespace unvex::pc
