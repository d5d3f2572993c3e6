#pragma once

// Finds the paths that spell the most, to every position of a unit, a row at a time. It is a dynamic programme over
// positions and stems, in which the positions that have the same value move together as one plane. So a wide board
// costs little more than a narrow one.
//
// Every path that it gives is legal. It can miss a better one, since of two ways to a position that end with the same
// command it follows only the more valuable, whose trail may be more in the way.

#include <array>
#include <utility>

#include <unvex/hex/play/groups.hpp>
#include <unvex/hex/play/reach.hpp>
#include <unvex/hex/play/trail.hpp>

namespace unvex::hex {

struct Wishes {
    // The phrases to spell again and again.
    PhraseSet fillers = 0;
    // Those to spell once, and what that is worth beyond their points.
    PhraseSet wanted = 0;
    std::array<int, Lexicon::capacity> worth{};
    // See Spelling::beats().
    int margin = 0;
    // Bounds the work on phrases without a descent, which can end many times in a row.
    std::size_t most_ends_in_row = 32;
    // Spell nothing, but reach every position.
    bool plain = false;

    [[nodiscard]] int worth_of(PhraseSet phrases) const {
        int sum = 0;
        for_each_phrase(phrases, [&](std::size_t phrase) { sum += worth[phrase]; });
        return sum;
    }
};

template <typename Row>
class Walker {
public:
    using Positions = Plane<Row>;
    using Group = typename Groups<Row>::Group;

    // Both must outlive it. Without `routes` it finds only the values.
    Walker(const Lexicon& lexicon, int board_width, Routes<Row>* routes)
        : lexicon_{lexicon},
          board_width_{board_width},
          routes_{routes},
          entered_{lexicon},
          below_{lexicon},
          locks_{lexicon} {}

    // The piece, the board and the wishes must last until the next start.
    void start(const Piece<Row>& piece, std::span<const Row> board, const Wishes& wishes,
               std::span<const Spelling> starts) {
        wishes_ = &wishes;
        descent_ = {piece, board, -1};
        below_.clear();
        for (Route number = 0; number < starts.size(); ++number) {
            join(below_, piece.spawn(), starts[number], {Leg::Kind::start, number});
        }
    }

    [[nodiscard]] bool has_rows_left() const { return !below_.all().empty(); }
    [[nodiscard]] int row() const { return descent_.row(); }

    // Walks the next row, and returns the best ways to lock at any of `targets` in it.
    std::span<const Group> walk_row(const Positions& targets) {
        std::swap(entered_, below_);
        below_.clear();
        locks_.clear();
        tiers_.clear();
        descent_.go_down();
        for (const Command command : all_commands) {
            locked_by_[index_of(command)] = descent_.locked_by(command) & targets;
        }
        lockable_ = descent_.lockable() & targets;

        entered_.settle(margin_for(entered_));
        ends_left_ = wishes_->most_ends_in_row + entered_.all().size();
        for (const Group& group : entered_.all()) {
            const Walk walk{group.positions, group.spelling, {}, group.route, entering};
            group.spelling.stem == Lexicon::no_stem ? free_walks_.push_back(walk) : spell_on(walk);
        }
        while (!free_walks_.empty()) {
            const auto best = std::ranges::max_element(free_walks_, {}, [](const Walk& walk) {
                return 2 * walk.spelling.value + (walk.last == entering ? 1 : 0);
            });
            const Walk walk = std::exchange(*best, free_walks_.back());
            free_walks_.pop_back();
            roam(walk);
        }
        locks_.settle(margin_for(locks_));
        return locks_.all();
    }

private:
    // In place of the last command, where the row has had none.
    static constexpr std::uint8_t entering = index_of(Command::south_west);

    // Past this many groups, the margin is dropped, or they could grow without bound.
    static constexpr std::size_t most_groups_with_margin = 3000;

    struct Walk {
        Positions positions;
        Spelling spelling;
        Trail trail;
        Route route;
        std::uint8_t last;
        std::uint16_t letters_since_route = 0;
    };

    // The positions that free walks of at least one value have come to, by their last command.
    using Cover = std::array<Positions, all_commands.size()>;

    struct Tier {
        Cover cover;
        Spelling spelling;
    };

    [[nodiscard]] int margin_for(const Groups<Row>& groups) const {
        return groups.all().size() > most_groups_with_margin ? 0 : wishes_->margin;
    }

    Route record(const Positions& ends, const Leg& leg, Route others = no_route) {
        return routes_ == nullptr ? no_route : routes_->add(ends, leg, others);
    }

    void join(Groups<Row>& groups, const Positions& positions, const Spelling& spelling, const Leg& leg) {
        Group& group = groups[spelling];
        if (routes_ != nullptr && positions & ~group.positions) group.route = record(positions, leg, group.route);
        group.positions |= positions;
    }

    [[nodiscard]] PhraseSet active_for(const Spelling& spelling) const {
        return wishes_->fillers | (wishes_->wanted & ~spelling.used);
    }

    [[nodiscard]] Spelling grown(const Spelling& spelling, Lexicon::Stem stem) const {
        const PhraseSet first_time = lexicon_.completed_by(stem) & wishes_->wanted & ~spelling.used;
        return {spelling.used | first_time, spelling.value + lexicon_.points_of(stem) + wishes_->worth_of(first_time),
                stem};
    }

    // After the end of a phrase, the unit is also free to go anywhere.
    void leave_row(Groups<Row>& groups, const Positions& positions, const Spelling& spelling, const Leg& leg) {
        if ((lexicon_.ahead_of(spelling.stem) & active_for(spelling)) != 0) join(groups, positions, spelling, leg);
        if (lexicon_.points_of(spelling.stem) > 0) join(groups, positions, {spelling.used, spelling.value}, leg);
    }

    void take_branch(const Walk& walk, const Lexicon::Branch& branch) {
        const Spelling spelling = grown(walk.spelling, branch.stem);
        const Leg leg{Leg::Kind::letters, walk.route, branch.command, branch.stem,
                      static_cast<std::uint16_t>(walk.letters_since_route + 1)};
        if (const Positions locked = walk.positions & locked_by_[index_of(branch.command)]) {
            leave_row(locks_, locked, spelling, leg);
        }
        const Positions moved = descent_.moved(walk.positions, branch.command);
        if (!moved) return;
        if (is_descent(branch.command)) return leave_row(below_, moved, spelling, leg);
        const std::optional<Trail> trail = walk.trail.after(branch.command, descent_.piece().period());
        if (!trail) return;
        Walk next{moved, spelling, *trail, walk.route, static_cast<std::uint8_t>(branch.command), leg.letters};
        if (lexicon_.points_of(branch.stem) > 0) {
            if (ends_left_ == 0) return;
            --ends_left_;
            next.route = record(moved, leg);
            next.letters_since_route = 0;
            free_walks_.push_back(next);
            free_walks_.back().spelling.stem = Lexicon::no_stem;
        }
        spelling_walks_.push_back(next);
    }

    // Follows the phrases that a walk can go on with, to the end of the row.
    void spell_on(const Walk& first) {
        for (Walk walk = first;; spelling_walks_.pop_back()) {
            const PhraseSet active = active_for(walk.spelling);
            for (const Lexicon::Branch& branch : lexicon_.branches_of(walk.spelling.stem)) {
                if ((branch.leads_to & active) != 0) take_branch(walk, branch);
            }
            if (spelling_walks_.empty()) return;
            walk = spelling_walks_.back();
        }
    }

    void leave_row_freely(const Walk& walk, const Positions& positions) {
        for (const Command command : {Command::south_west, Command::south_east}) {
            if (const Positions moved = descent_.moved(positions, command)) {
                join(below_, moved, walk.spelling, {Leg::Kind::step, walk.route, command});
            }
        }
        if (!(positions & lockable_)) return;
        if (routes_ == nullptr) return join(locks_, positions & lockable_, walk.spelling, {});
        for (const Command command : all_commands) {
            join(locks_, positions & locked_by_[index_of(command)], walk.spelling,
                 {Leg::Kind::step, walk.route, command});
        }
    }

    // A plain walk needs no trail: it takes single steps, and only to positions that no walk has come to.
    void move_freely(const Walk& walk, Command command, Cover& cover) {
        const bool slides = !is_turn(command) && !wishes_->plain;
        const std::optional<Trail> trail =
            slides ? walk.trail.after_slide(command) : walk.trail.after(command, descent_.piece().period());
        if (!trail && !wishes_->plain) return;
        Positions moved = descent_.moved(walk.positions, command);
        if (slides) {
            moved = command == Command::east ? spread_east(moved, descent_.valid())
                                             : spread_west(moved, descent_.valid(), board_width_);
        }
        const std::uint8_t last = wishes_->plain ? entering : static_cast<std::uint8_t>(command);
        moved &= ~(cover[entering] | cover[last]);
        if (!moved) return;
        cover[last] |= moved;
        const Route route = record(moved, {slides ? Leg::Kind::slide : Leg::Kind::step, walk.route, command});
        roaming_.push_back({moved, walk.spelling, trail.value_or(Trail{}), route, last});
    }

    // Spreads a walk that is in no phrase over its row, breadth first, and starts phrases wherever it comes.
    void roam(const Walk& first) {
        Cover cover;
        for (const Tier& tier : tiers_) {
            if (!tier.spelling.beats(first.spelling, margin_for(entered_))) continue;
            for (std::size_t last = 0; last < cover.size(); ++last) cover[last] |= tier.cover[last];
        }
        roaming_.assign(1, first);
        roaming_[0].positions &= ~(cover[entering] | cover[first.last]);
        if (!roaming_[0].positions) return;
        Positions left_from;
        for (const Positions& covered : cover) left_from |= covered;
        cover[first.last] |= first.positions;

        for (std::size_t next = 0; next < roaming_.size(); ++next) {
            const Walk walk = roaming_[next];
            if (const Positions fresh = walk.positions & ~left_from) leave_row_freely(walk, fresh);
            left_from |= walk.positions;
            spell_on(walk);
#pragma GCC unroll 4
            for (const Command command :
                 {Command::west, Command::east, Command::clockwise, Command::counter_clockwise}) {
                move_freely(walk, command, cover);
            }
        }
        tiers_.push_back({cover, first.spelling});
    }

    const Lexicon& lexicon_;
    int board_width_;
    Routes<Row>* routes_;
    const Wishes* wishes_ = nullptr;

    Descent<Row> descent_;
    std::array<Positions, all_commands.size()> locked_by_;
    Positions lockable_;
    Groups<Row> entered_;
    Groups<Row> below_;
    Groups<Row> locks_;

    std::size_t ends_left_ = 0;
    std::vector<Walk> free_walks_;
    std::vector<Walk> spelling_walks_;
    std::vector<Walk> roaming_;
    std::vector<Tier> tiers_;
};

}  // namespace unvex::hex
