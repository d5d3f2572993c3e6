#include <unvex/slither/search/analysis.hpp>

#include <algorithm>
#include <utility>

namespace unvex::slither {
namespace {

constexpr unsigned deepest_reason = 30;

}  // namespace

// Whether the other literals of the clause force this variable's value, which then need not be in it.
bool Analysis::follows_from_clause(Place place, Assignment& assignment, unsigned depth) {
    const Reason::Kind kind = assignment.reason_of(place).kind;
    // A loop's reason is long, and seldom helps.
    if (kind == Reason::Kind::decision || kind == Reason::Kind::early_loop || kind == Reason::Kind::closed_loop) {
        return false;
    }
    const std::size_t base = pending_.size();
    bool follows = true;
    for (const Place cause : assignment.explain(place)) {
        const unsigned level = assignment.level_of(cause);
        if (standings_[cause] == Standing::implied || level == 0) continue;
        follows = depth > 0 && standings_[cause] == Standing::unseen && last_conflict_at_level_[level] == conflicts_;
        if (!follows) break;
        pending_.push_back(cause);
    }
    for (std::size_t index = pending_.size(); follows && index-- > base;) {
        const Place cause = pending_[index];
        if (standings_[cause] == Standing::unseen) {
            standings_[cause] =
                follows_from_clause(cause, assignment, depth - 1) ? Standing::implied : Standing::not_implied;
            touched_.push_back(cause);
        }
        follows = standings_[cause] == Standing::implied;
    }
    pending_.resize(base);
    return follows;
}

bool Analysis::run(std::span<const Place> conflict, Assignment& assignment) {
    unsigned last_level = 0;
    for (const Place place : conflict) last_level = std::max(last_level, assignment.level_of(place));
    if (last_level == 0) return false;

    ++conflicts_;
    clause_.resize(1);
    touched_.clear();
    glue_ = 1;
    unsigned unresolved = 0;
    auto latest = assignment.trail().end();
    for (std::span<const Place> causes = conflict;; causes = assignment.explain(latest->place())) {
        for (const Place cause : causes) {
            const unsigned level = assignment.level_of(cause);
            if (standings_[cause] != Standing::unseen || level == 0) continue;
            standings_[cause] = Standing::implied;
            touched_.push_back(cause);
            if (level == last_level) {
                ++unresolved;
                continue;
            }
            clause_.push_back(~Literal{cause, assignment.values()[cause]});
            if (std::exchange(last_conflict_at_level_[level], conflicts_) != conflicts_) ++glue_;
        }
        --latest;
        while (standings_[latest->place()] == Standing::unseen) --latest;
        if (--unresolved == 0) break;
    }
    clause_[0] = ~*latest;
    involved_ = touched_.size();

    const auto is_spare = [&](Literal literal) {
        return follows_from_clause(literal.place(), assignment, deepest_reason);
    };
    clause_.erase(std::remove_if(clause_.begin() + 1, clause_.end(), is_spare), clause_.end());
    for (const Place place : touched_) standings_[place] = Standing::unseen;
    return true;
}

}  // namespace unvex::slither
