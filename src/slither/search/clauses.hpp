#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <unvex/slither/search/literal.hpp>

namespace unvex::slither {

// Learned clauses, each watched by its first two literals. All watch lists share one array, since most searches end
// before a vector for each literal would have paid for itself.
class Clauses {
public:
    using Handle = unsigned;

    struct Watch {
        // Some other literal of the clause: if it is true, the clause need not be read.
        Literal blocker;
        Handle clause;
    };

    // The glue of a clause that must never be dropped.
    static constexpr unsigned permanent = 0;

    explicit Clauses(unsigned places) : lists_(2 * std::size_t{places}) {}

    // `glue` is the number of decision levels in the clause: the fewer, the more useful it tends to be.
    Handle add(std::span<const Literal> literals, unsigned glue) {
        const auto handle = static_cast<Handle>(words_.size());
        words_.push_back(Literal::of_code(static_cast<unsigned>(literals.size())));
        words_.push_back(Literal::of_code(2 * glue + 1));
        words_.insert(words_.end(), literals.begin(), literals.end());
        watch(literals[0], {literals[1], handle});
        watch(literals[1], {literals[0], handle});
        return handle;
    }

    [[nodiscard]] std::span<Literal> literals(Handle clause) {
        return {&words_[clause + header], words_[clause].code()};
    }

    void note_use(Handle clause) { words_[clause + 1] = Literal::of_code(words_[clause + 1].code() | 1); }

    [[nodiscard]] unsigned watch_count(Literal literal) const { return lists_[literal.code()].size; }

    // Valid until the next call of watch().
    [[nodiscard]] Watch* watches(Literal literal) { return &watches_[lists_[literal.code()].start]; }

    void keep_watches(Literal literal, unsigned count) { lists_[literal.code()].size = count; }

    void watch(Literal literal, Watch watch) {
        List& list = lists_[literal.code()];
        if (list.size == list.capacity) grow(list);
        watches_[list.start + list.size++] = watch;
    }

    // Drops the less useful half of the clauses, and all that `values` settles, which must be those of the root.
    void reduce(std::span<const Value> values);

    [[nodiscard]] std::size_t bytes() const {
        return words_.capacity() * sizeof(Literal) + watches_.capacity() * sizeof(Watch);
    }

private:
    // The size, then twice the glue plus 1 if the clause was used since the last reduction.
    static constexpr unsigned header = 2;

    struct List {
        unsigned start;
        unsigned size;
        unsigned capacity;
    };

    void grow(List& list);

    std::vector<Literal> words_;
    std::vector<Watch> watches_;
    std::vector<List> lists_;
};

}  // namespace unvex::slither
