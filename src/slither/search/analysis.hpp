#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <unvex/slither/search/assignment.hpp>

namespace unvex::slither {

// Turns a conflict into a clause with one literal of its last level, by resolving it with reasons.
class Analysis {
public:
    explicit Analysis(unsigned places) : standings_(places), last_conflict_at_level_(places) {}

    // False if the conflict rests on no decision.
    [[nodiscard]] bool run(std::span<const Place> conflict, Assignment& assignment);

    // The literal of the last level comes first.
    [[nodiscard]] std::span<Literal> clause() { return clause_; }
    [[nodiscard]] unsigned glue() const { return glue_; }

    // Every variable that took part, the latest first.
    [[nodiscard]] std::span<const Place> involved() const { return std::span{touched_}.first(involved_); }

private:
    enum class Standing : std::uint8_t { unseen, implied, not_implied };

    [[nodiscard]] bool follows_from_clause(Place place, Assignment& assignment, unsigned depth);

    std::vector<Literal> clause_;
    unsigned glue_ = 0;
    std::vector<Standing> standings_;
    std::vector<Place> touched_;
    std::size_t involved_ = 0;
    std::vector<Place> pending_;
    std::uint64_t conflicts_ = 0;
    std::vector<std::uint64_t> last_conflict_at_level_;
};

}  // namespace unvex::slither
