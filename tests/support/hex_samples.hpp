#pragma once

// Seeded problems of the kinds that the contest had, for the tests and the benchmarks.

#include <algorithm>
#include <cmath>
#include <set>

#include <unvex/core/random.hpp>
#include <unvex/hex/rules.hpp>

namespace unvex::testing {

inline int draw(int least, int most, Random& random) {
    return least + static_cast<int>(between(0, static_cast<unsigned>(most - least), random));
}

// Connected if `stride` is 1. Its top row is 0.
inline std::vector<hex::Cell> random_blob(int cells, int stride, Random& random) {
    constexpr std::array<hex::Offset, 6> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}}};
    std::vector<hex::Offset> members{{0, 0}};
    while (std::ssize(members) < cells) {
        const hex::Offset from = members[random() % members.size()];
        const hex::Offset step = steps[random() % steps.size()];
        const int length = draw(1, stride, random);
        const hex::Offset next{from.q + length * step.q, from.r + length * step.r};
        if (std::ranges::count(members, next) == 0) members.push_back(next);
    }
    const hex::Cell origin{0, -std::ranges::min(members, {}, &hex::Offset::r).r};
    std::vector<hex::Cell> blob(members.size());
    std::ranges::transform(members, blob.begin(), [&](hex::Offset member) { return origin + member; });
    const int left = std::ranges::min(blob, {}, &hex::Cell::x).x;
    for (hex::Cell& cell : blob) cell.x -= left;
    return blob;
}

inline hex::Unit random_unit(int cells, int stride, int pivot_distance, Random& random) {
    hex::Unit unit{random_blob(cells, stride, random), {}};
    const hex::Cell member = unit.members[random() % unit.members.size()];
    unit.pivot = {member.x + draw(-pivot_distance, pivot_distance, random), member.y + draw(0, pivot_distance, random)};
    return unit;
}

// Nothing, some rows with gaps at the bottom, or some floating shapes.
inline std::vector<hex::Cell> random_filling(int width, int height, Random& random) {
    std::set<hex::Cell> cells;
    const int kind = draw(0, 2, random);
    for (int y = kind == 1 ? height - draw(1, (height + 2) / 3, random) : height; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (random() % 4 != 0) cells.insert({x, y});
        }
    }
    for (int shapes = kind == 2 ? 1 + width * height / 120 : 0; shapes > 0; --shapes) {
        const hex::Cell corner{draw(0, width - 1, random), draw(height / 3, height - 1, random) & ~1};
        for (const hex::Cell cell : random_blob(draw(3, 12, random), 1, random)) {
            if (corner.x + cell.x < width && corner.y + cell.y < height) {
                cells.insert({corner.x + cell.x, corner.y + cell.y});
            }
        }
    }
    return {cells.begin(), cells.end()};
}

inline hex::Problem random_problem(int width, int height, std::size_t source_length, Random& random) {
    hex::Problem problem{
        draw(100, 999'999, random), width, height, random_filling(width, height, random), {}, source_length, {}};
    const int largest = draw(2, 5, random);
    const int pivot_distance = random() % 3 == 0 ? draw(1, 4, random) : 0;
    const bool has_awkward = random() % 3 == 0;
    for (int units = draw(2, 14, random); units > 0; --units) {
        const bool is_awkward = has_awkward && random() % 5 == 0;
        problem.units.push_back(
            is_awkward ? random_unit(draw(3, std::max(3, 2 + width / 3), random) % 12 + 1, 2, pivot_distance, random)
                       : random_unit(draw(std::max(1, largest - 3), largest, random), 1, pivot_distance, random));
    }
    problem.seeds = {static_cast<std::uint32_t>(random())};
    return problem;
}

// Of any of the contest's sizes.
inline hex::Problem contest_like_problem(Random& random) {
    const auto about = [&](double least, double most) {
        return static_cast<int>(least * std::pow(most / least, fraction(random)));
    };
    const int width = about(8, 70);
    const int height = about(std::max(8, width / 3), std::min(50, 2 * width));
    hex::Problem problem = random_problem(width, height, static_cast<std::size_t>(about(50, 100 + 15 * width)), random);
    for (int more = about(1, 6); more > 1; --more) problem.seeds.push_back(static_cast<std::uint32_t>(random()));
    return problem;
}

}  // namespace unvex::testing
