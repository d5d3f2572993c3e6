#pragma once

// Solves as a person does: by deductions alone, each of which holds in every solution. More clues or marks never take a
// deduction away, so the order in which they are made does not change where they end.

#include <cstdint>
#include <span>
#include <vector>

#include <unvex/slither/parity_sets.hpp>
#include <unvex/slither/paths.hpp>
#include <unvex/slither/patterns.hpp>

namespace unvex::slither {

// Each level adds to the deductions of those before it.
enum class Difficulty : std::uint8_t {
    // Counting at clues and points, and not closing a loop too early.
    easy,
    // What is known of the two edges at a corner, and threes that are side by side.
    normal,
    // Which cells lie on the same side of the loop.
    tricky,
    // Trying an edge, and finding by the normal deductions that it fails nearby.
    hard,
};

class Deducer {
public:
    // How many cells away from a tried edge its consequences are followed.
    static constexpr unsigned trial_reach = 3;

    enum class State : std::uint8_t { open, solved, contradictory };

    enum class Rule : std::uint8_t { given, clue, neighbour, early_loop, closed_loop, threes, shading, trial };

    // One narrowing of a node's patterns.
    struct Step {
        Place node;
        Patterns before;
        Rule rule;
        // The neighbour that told it, the edge that the rule is about, the shaded pair, or where a trial failed.
        Place source;
    };

    // The pairs among a cell and the neighbours on its four sides.
    static constexpr unsigned own_cell = 4;
    static constexpr std::array<std::array<unsigned, 2>, 10> shaded_pairs{
        {{0, 4}, {1, 4}, {2, 4}, {3, 4}, {0, 1}, {1, 2}, {2, 3}, {0, 3}, {0, 2}, {1, 3}}};

    // The patterns that put a pair on opposite sides of the loop.
    [[nodiscard]] static constexpr Patterns differing(unsigned pair) {
        const auto [one, other] = shaded_pairs[pair];
        return with_line[one] ^ (other == own_cell ? Patterns{0} : with_line[other]);
    }

    explicit Deducer(Size size);
    explicit Deducer(const Puzzle& puzzle);

    void add_clue(unsigned cell, Clue clue);
    void add_clues(const Puzzle& puzzle);
    void add_marks(const Marks& marks);

    // A condition that no clue could state. A closed loop is held to it only once all else is crossed.
    void restrict_cell(unsigned cell, Patterns allowed) { narrow(lattice_.cell(cell), allowed, Rule::given, 0); }

    // Saves the trials that agree with a solution, which cannot fail. The marks must outlive this and its copies.
    void expect(const Marks& solution) { expected_ = &solution; }

    // Makes every deduction of this level. `solved` means that the puzzle has this solution and no other.
    State deduce(Difficulty level);

    // Makes the one failed trial that takes the fewest steps, if there is any. Call it after deduce().
    void make_shortest_trial();

    [[nodiscard]] State state() const { return state_; }
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] Patterns patterns_at(Place node) const { return patterns_[node]; }
    [[nodiscard]] Clue clue_at(Place cell) const { return clues_[cell]; }
    [[nodiscard]] Marks marks() const;
    [[nodiscard]] unsigned failed_trials() const { return failed_trials_; }

    // All steps since the last call of forget_steps(), which makes a copy of this cheaper.
    [[nodiscard]] std::span<const Step> steps() const { return std::span{steps_}.first(step_count_); }
    void forget_steps();

private:
    // A mark for side `side` of a point.
    struct Guess {
        Place point;
        unsigned side;
        Mark mark;
    };

    // For four more steps, so that they can be written without a branch.
    void make_room() {
        if (step_count_ + 4 > steps_.size()) [[unlikely]] {
            steps_.resize(2 * steps_.size() + 256);
        }
    }

    void narrow(Place node, Patterns allowed, Rule rule, Place source);
    void mark_edge(Place edge, Mark mark, Rule rule, Place source);

    template <typename Reach>
    bool tell_neighbours(const Reach& reaches);
    template <typename Reach>
    bool propagate(const Reach& reaches);
    bool follow_line(Place point, Place edge);
    [[nodiscard]] bool is_whole(const Paths::Path& path, Place last);
    void keep_open(const Paths::Path& path);
    void cross_the_rest(Place last_line);
    bool propagate_near(Place point);
    bool propagate_everywhere();

    bool mark_threes();
    bool shade();
    bool shade_around(Place cell);

    [[nodiscard]] std::size_t steps_to_refute(const Guess& guess);
    void reject(const Guess& guess);
    bool try_edges_at(Place point);
    void mark_stale();
    bool make_trials();

    Lattice lattice_;
    State state_ = State::open;
    bool use_corners_ = false;
    // For an edge: 1 once `paths_` has it.
    std::vector<Patterns> patterns_;
    std::vector<Clue> clues_;
    std::vector<Place> positive_clues_;
    Paths paths_;
    std::vector<Place> followed_;
    bool closed_ = false;
    bool spared_a_loop_ = false;
    Place contradiction_ = 0;

    // The steps are also the queue of every rule, which has seen those before its cursor.
    std::vector<Step> steps_;
    std::size_t step_count_ = 0;
    std::size_t told_ = 0;
    std::size_t searched_for_lines_ = 0;
    std::size_t marked_stale_ = 0;
    std::size_t threes_marked_ = 0;

    ParitySets shades_;
    std::vector<Place> unshaded_;

    // Points whose edges have not been tried since something changed within reach.
    std::vector<std::uint8_t> stale_;
    unsigned lines_marked_stale_ = 0;
    const Marks* expected_ = nullptr;
    unsigned failed_trials_ = 0;
};

}  // namespace unvex::slither
