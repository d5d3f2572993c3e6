#pragma once

#include <set>
#include <string>
#include <vector>

#include <unvex/slither/setting/hint.hpp>

namespace unvex::slither {

// Puts a Deducer's steps into words, for a person who has made the given marks and no others.
class Reasons {
public:
    Reasons(const Deducer& deducer, const Puzzle& puzzle, const Marks& marks);

    // The edges that a step settles and the marks lack.
    [[nodiscard]] std::vector<Hint::NewMark> new_marks(std::size_t step) const;

    // For the first step that has new marks.
    [[nodiscard]] std::string explain(std::size_t step) const;

private:
    // The clues and the shadings that a deduction rests on.
    struct Grounds {
        std::set<unsigned> clues;
        std::set<std::string> shadings;
        std::set<std::size_t> visited;
    };

    [[nodiscard]] bool is_point(Place node) const { return lattice_.on_grid_row(node); }
    [[nodiscard]] unsigned cell_number(Place cell) const;
    [[nodiscard]] std::string name_of(Place node) const;
    [[nodiscard]] Mark mark_at(Place edge) const;
    [[nodiscard]] Patterns plain_patterns(Place node) const;
    [[nodiscard]] Patterns patterns_before(Place node, std::size_t step) const;
    [[nodiscard]] unsigned corner_of(std::size_t step) const;
    [[nodiscard]] Patterns allowed_by(std::size_t step) const;
    [[nodiscard]] std::vector<std::size_t> needed_steps(Place node, std::size_t end, Patterns goal) const;
    void gather(std::size_t step, Grounds& grounds) const;

    [[nodiscard]] std::string by_counting(Place node, Mark mark) const;
    [[nodiscard]] std::string by_corners(Place node, std::span<const std::size_t> steps) const;
    [[nodiscard]] std::string corner_fact(std::size_t step) const;
    [[nodiscard]] std::string shading_fact(std::size_t step) const;
    [[nodiscard]] std::string failure_at(Place place) const;

    const Deducer& deducer_;
    const Lattice& lattice_;
    const Puzzle& puzzle_;
    const Marks& marks_;
    std::span<const Deducer::Step> steps_;
    // The steps of each node, in order.
    std::vector<std::vector<std::size_t>> history_;
};

}  // namespace unvex::slither
