#include <unvex/slither/search/clauses.hpp>

#include <algorithm>
#include <utility>

namespace unvex::slither {

void Clauses::grow(List& list) {
    const auto start = static_cast<unsigned>(watches_.size());
    list.capacity = 2 * list.capacity + 4;
    watches_.resize(start + list.capacity);
    std::copy_n(watches_.begin() + list.start, list.size, watches_.begin() + start);
    list.start = start;
}

void Clauses::reduce(std::span<const Value> values) {
    constexpr unsigned always_useful = 2;
    constexpr unsigned useful_while_used = 6;
    struct Old {
        std::span<const Literal> literals;
        unsigned glue;
    };
    const std::vector<Literal> words = std::exchange(words_, {});
    std::vector<Old> kept;
    std::vector<Old> doubtful;
    for (std::size_t start = 0; start < words.size(); start += header + words[start].code()) {
        const Old old{{&words[start + header], words[start].code()}, words[start + 1].code() / 2};
        if (std::ranges::any_of(old.literals, [&](Literal one) { return values[one.place()] == one.value(); })) {
            continue;
        }
        const bool used = (words[start + 1].code() & 1) != 0;
        (old.glue <= (used ? useful_while_used : always_useful) ? kept : doubtful).push_back(old);
    }
    std::ranges::reverse(doubtful);
    std::ranges::stable_sort(doubtful, {}, &Old::glue);
    doubtful.resize(doubtful.size() / 2);
    kept.insert(kept.end(), doubtful.begin(), doubtful.end());

    for (List& list : lists_) list.size = 0;
    std::vector<Literal> open;
    for (const Old& old : kept) {
        // Propagation is complete, so a clause that is not yet true has two open literals.
        open.clear();
        std::ranges::copy_if(old.literals, std::back_inserter(open),
                             [&](Literal one) { return values[one.place()] == unset; });
        words_[add(open, old.glue) + 1] = Literal::of_code(2 * old.glue);
    }
}

}  // namespace unvex::slither
