#include <unvex/hex/rules.hpp>

#include <algorithm>
#include <set>

namespace unvex::hex {

std::vector<std::uint32_t> distinct_seeds(const Problem& problem) {
    std::vector<std::uint32_t> seeds;
    std::set<std::uint32_t> seen;
    for (const std::uint32_t seed : problem.seeds) {
        if (seen.insert(seed).second) seeds.push_back(seed);
    }
    return seeds;
}

// Like the contest's judge, it shifts plain coordinates, which changes the shape if the top row is odd.
Shape shape_of(const Unit& unit, int board_width) {
    const auto [leftmost, rightmost] = std::ranges::minmax(unit.members, {}, &Cell::x);
    const int across = ((board_width - (rightmost.x - leftmost.x + 1)) >> 1) - leftmost.x;
    const int up = std::ranges::min(unit.members, {}, &Cell::y).y;
    Shape shape{.spawn = {unit.pivot.x + across, unit.pivot.y - up}, .turns = {}};

    std::vector<Offset> members;
    for (const Cell member : unit.members) {
        const int y = member.y - up;
        members.push_back({member.x - unit.pivot.x - (y >> 1) + (shape.spawn.y >> 1), y - shape.spawn.y});
    }
    std::ranges::sort(members);
    while (shape.turns.empty() || members != shape.turns.front()) {
        shape.turns.push_back(members);
        for (Offset& member : members) member = {-member.r, member.q + member.r};
        std::ranges::sort(members);
    }
    return shape;
}

}  // namespace unvex::hex
