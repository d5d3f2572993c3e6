#pragma once

// The boards that a plan may have come to after some units, and the choice of those after the next.

#include <limits>
#include <span>
#include <utility>
#include <vector>

#include <unvex/hex/play/course.hpp>
#include <unvex/hex/play/lineage.hpp>
#include <unvex/hex/play/planner.hpp>
#include <unvex/hex/play/rating.hpp>
#include <unvex/hex/play/shortlist.hpp>

namespace unvex::hex {

struct BeamNode {
    std::uint64_t hash;
    PhraseSet used;
    // Without bonuses, and less the beam's base.
    float score;
    float bias;
    float rating;
    Lineage<Lock>::Line line;
    // Its first row that is not empty, and the rows that its last lock cleared.
    int top;
    int cleared;
    Lexicon::Stem stem;
};

// Candidates are ranked by a quick estimate, and this many times the width are then rated in full.
inline constexpr std::size_t shortlist_per_width = 3;

template <typename Row>
class Beam {
public:
    struct Step {
        const Piece<Row>* piece;
        // None after the last unit.
        const Piece<Row>* next_piece;
        std::size_t width;
        // The share of a board's rating, which is above 0, and the points for a bonus, that count in a rank.
        float rating_share;
        float bonus;
        // What a point from phrases adds to the bias.
        float bias_per_point;
    };

    // What the path to a lock has earned.
    struct Earnings {
        float points;
        PhraseSet used;
        Lexicon::Stem stem = Lexicon::no_stem;
        float credit = 0;
        // Its credit is for a bonus, which may never come. Ventures have a list of their own, so that they cannot crowd
        // out the sure candidates.
        bool is_venture = false;
    };

    Beam(const Kit<Row>& kit, int width, const Weights& weights)
        : full_row_{kit.full_row},
          height_{kit.board.size()},
          rating_{weights, width, static_cast<int>(height_)},
          boards_{kit.board},
          scratch_{kit.board},
          starts_with_full_row_{std::ranges::count(kit.board, kit.full_row) > 0} {
        const int top = top_of(kit.board, 0);
        nodes_.push_back({hash_of(kit.board, top), 0, 0, 0, rating_.of(kit.board, top), Lineage<Lock>::empty_line, top,
                          0, Lexicon::no_stem});
    }

    // The most promising first.
    [[nodiscard]] std::span<const BeamNode> nodes() const { return nodes_; }
    [[nodiscard]] std::span<const Row> board_of(std::size_t node) const { return {&boards_[node * height_], height_}; }

    void begin(const Step& step) {
        step_ = step;
        sure_.reset(shortlist_per_width * step.width);
        ventures_.reset(step.width);
        const bool is_last = step.next_piece == nullptr || !step.next_piece->spawn();
        spawn_rows_ = static_cast<int>(is_last ? height_ : step.next_piece->footprint(0, 0).rows.size());
    }

    void choose_parent(std::size_t node) {
        parent_ = static_cast<std::uint32_t>(node);
        rating_.survey(board_of(node));
    }

    // Offers locks of one row on the chosen parent's board.
    void offer(int row, const Plane<Row>& locks, const Earnings& earnings) {
        const BeamNode& parent = nodes_[parent_];
        Shortlist& list = earnings.is_venture ? ventures_ : sure_;
        Candidate candidate{0,
                            earnings.used,
                            0,
                            parent.score + earnings.points,
                            parent.bias + step_.bias_per_point * earnings.points,
                            earnings.credit,
                            parent_,
                            {},
                            earnings.stem};
        const float before_rating = rank_of(candidate, 0, parent.rating);
        for (unsigned turn = 0; turn < step_.piece->period(); ++turn) {
            if (locks.lanes[turn] == 0) continue;
            const Footprint<Row>& print = step_.piece->footprint(row, turn);
            const int top = row + print.top;
            const auto [change, clears] = rating_.change_in_rows(print, top);
            const bool changes_rows = clears || starts_with_full_row_;
            const bool may_end = std::min(top, parent.top) < spawn_rows_;
            const float least = changes_rows ? std::numeric_limits<float>::lowest()
                                             : (list.bar() - before_rating) / step_.rating_share - change;
            rating_.for_changes_above(least, print, top, locks.lanes[turn], [&](int column, float in_cells) {
                candidate.rank = before_rating + step_.rating_share * (change + in_cells);
                candidate.lock = {static_cast<std::uint16_t>(row), static_cast<std::uint8_t>(turn),
                                  static_cast<std::uint8_t>(column)};
                if (changes_rows || may_end) return offer_slowly(candidate, earnings.is_venture, changes_rows);
                candidate.key = key_of(hash_after(print, top, column), 0, candidate, earnings.is_venture);
                return list.add(candidate);
            });
        }
    }

    // Makes the best of what was offered the new nodes. False if every lock ended the game.
    bool advance() {
        std::vector<Candidate>& chosen = chosen_;
        chosen.clear();
        const std::span<Candidate> ventures = rated(ventures_, step_.width);
        const std::size_t venture_width = std::min(ventures.size(), step_.width / 3);
        rated(sure_, shortlist_per_width * step_.width);
        std::ranges::copy(sure_.cut_to(step_.width - venture_width), std::back_inserter(chosen));
        std::ranges::sort(chosen, std::greater{}, &Candidate::rank);
        if (venture_width > 0) std::ranges::copy(ventures_.cut_to(venture_width), std::back_inserter(chosen));
        starts_with_full_row_ = false;

        next_nodes_.clear();
        next_boards_.resize(chosen.size() * height_);
        for (const Candidate& candidate : chosen) {
            const std::span board{&next_boards_[next_nodes_.size() * height_], height_};
            const auto [cleared, top] = play(candidate, board);
            next_nodes_.push_back({hash_of(board, top), candidate.used, score_of(candidate, cleared), candidate.bias,
                                   rating_.of(board, top), lineage_.add(nodes_[candidate.parent].line, candidate.lock),
                                   top, cleared, candidate.stem});
        }
        keep_ending();
        if (chosen.empty()) return false;

        nodes_.swap(next_nodes_);
        boards_.swap(next_boards_);
        lineage_.prune(nodes_);
        // Keeps the floats small.
        const BeamNode best = nodes_[0];
        base_ += best.score;
        for (BeamNode& node : nodes_) {
            node.score -= best.score;
            node.bias -= best.bias;
        }
        return true;
    }

    // The best game that has ended, unless the best node is already ahead of it.
    [[nodiscard]] Plan best_plan() const {
        const double estimate = base_ + final_score(nodes_[0].score, nodes_[0].used);
        return ended_.estimate >= estimate ? ended_ : Plan{lineage_.steps_of(nodes_[0].line), estimate};
    }

private:
    struct Played {
        int cleared;
        int top;
    };

    static float final_score(float score, PhraseSet used) {
        return score + static_cast<float>(phrase_bonus * std::popcount(used));
    }

    static int top_of(std::span<const Row> board, int from) {
        while (from < std::ssize(board) && board.data()[from] == 0) ++from;
        return from;
    }

    // 0 for an empty row, so that a board's hash is the sum over any rows that hold its cells.
    static std::uint64_t hash_of(Row row, int y) {
        auto bits = static_cast<std::uint64_t>(row);
        if constexpr (sizeof(Row) > 8) bits += static_cast<std::uint64_t>(row >> 64) * 0xd6e8feb86659fd93;
        const std::uint64_t for_row = 0x9e3779b97f4a7c15 * static_cast<std::uint64_t>(2 * y + 1);
        const WidestRow product = WidestRow{bits} * for_row;
        const auto mixed = static_cast<std::uint64_t>(product >> 64 ^ product) * 0xc2b2ae3d27d4eb4f;
        return mixed ^ mixed >> 32;
    }

    static std::uint64_t hash_of(std::span<const Row> board, int top) {
        std::uint64_t hash = 0;
        for (int y = top; y < std::ssize(board); ++y) hash += hash_of(board.data()[y], y);
        return hash;
    }

    [[nodiscard]] std::uint64_t hash_after(const Footprint<Row>& print, int top, int column) const {
        std::uint64_t hash = nodes_[parent_].hash;
        const Row* board = board_of(parent_).data();
        int y = top;
        for (const Row added : print.rows) {
            hash += hash_of(board[y] | added << column, y) - hash_of(board[y], y);
            ++y;
        }
        return hash;
    }

    static std::uint64_t key_of(std::uint64_t hash, int cleared, const Candidate& candidate, bool is_venture) {
        const std::uint64_t rest = candidate.used * 0x9e3779b97f4a7c15 +
                                   (is_venture ? candidate.stem : 0U) * 0x10001ULL +
                                   (cleared > 1 ? static_cast<std::uint64_t>(cleared) * 0x632be59bd9b4e019 : 0);
        return hash + (rest ^ rest >> 32);
    }

    [[nodiscard]] float score_of(const Candidate& candidate, int cleared) const {
        return candidate.score +
               static_cast<float>(move_score(step_.piece->cells(), cleared, nodes_[candidate.parent].cleared));
    }

    [[nodiscard]] float rank_of(const Candidate& candidate, int cleared, float rating) const {
        return score_of(candidate, cleared) + step_.bonus * static_cast<float>(std::popcount(candidate.used)) +
               candidate.bias + candidate.credit + step_.rating_share * rating;
    }

    [[nodiscard]] Played play(const Candidate& candidate, std::span<Row> board) const {
        std::ranges::copy(board_of(candidate.parent), board.begin());
        const Lock lock = candidate.lock;
        const int top =
            std::min(nodes_[candidate.parent].top, lock.row + step_.piece->footprint(lock.row, lock.turn).top);
        const int cleared = step_.piece->lock(board, lock, full_row_);
        return {cleared, top_of(board, top)};
    }

    // For a lock that clears rows, or may end the game.
    void offer_slowly(Candidate candidate, bool is_venture, bool changes_rows) {
        const auto [cleared, top] = play(candidate, scratch_);
        if (step_.next_piece == nullptr || !step_.next_piece->can_spawn(scratch_)) {
            candidate.rank = final_score(score_of(candidate, cleared), candidate.used);
            if (!ending_ || candidate.rank > ending_->rank) ending_ = candidate;
            return;
        }
        if (changes_rows) candidate.rank = rank_of(candidate, cleared, rating_.of(scratch_, top));
        candidate.key = key_of(hash_of(scratch_, top), cleared, candidate, is_venture);
        Shortlist& list = is_venture ? ventures_ : sure_;
        if (candidate.rank > list.bar()) list.add(candidate);
    }

    std::span<Candidate> rated(Shortlist& list, std::size_t length) {
        const std::span<Candidate> candidates = list.cut_to(length);
        for (Candidate& candidate : candidates) {
            const auto [cleared, top] = play(candidate, scratch_);
            candidate.rank = rank_of(candidate, cleared, rating_.of(scratch_, top));
        }
        return candidates;
    }

    // Scores only grow, so an ending is not worth reading back while the best node that goes on has as much.
    void keep_ending() {
        const std::optional<Candidate> ending = std::exchange(ending_, std::nullopt);
        if (!ending || base_ + ending->rank <= ended_.estimate) return;
        if (!next_nodes_.empty() && final_score(next_nodes_[0].score, next_nodes_[0].used) >= ending->rank) return;
        ended_ = {lineage_.steps_of(nodes_[ending->parent].line), base_ + ending->rank};
        ended_.locks.push_back(ending->lock);
    }

    Row full_row_;
    std::size_t height_;
    Rating<Row> rating_;

    std::vector<BeamNode> nodes_;
    std::vector<Row> boards_;
    double base_ = 0;
    Lineage<Lock> lineage_;
    Plan ended_;

    Step step_{};
    // A full cell in one of these first rows may end the game.
    int spawn_rows_ = 0;
    std::uint32_t parent_ = 0;
    Shortlist sure_;
    Shortlist ventures_;
    // The best lock of this step that ends the game. Its rank is its score.
    std::optional<Candidate> ending_;
    std::vector<Candidate> chosen_;
    std::vector<BeamNode> next_nodes_;
    std::vector<Row> next_boards_;
    std::vector<Row> scratch_;
    bool starts_with_full_row_;
};

}  // namespace unvex::hex
