#include "hex/reference.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

namespace unvex::hex::reference {
namespace {

// Clockwise from the east.
Cell neighbour(Cell cell, int direction) {
    const int odd = cell.y & 1;
    const std::array<Cell, 6> steps{{{1, 0}, {odd, 1}, {odd - 1, 1}, {-1, 0}, {odd - 1, -1}, {odd, -1}}};
    const Cell step = steps[static_cast<std::size_t>(direction % 6)];
    return {cell.x + step.x, cell.y + step.y};
}

// Walks from one cell to another, and takes the same steps, turned, from a third.
Cell carried(Cell from, Cell to, Cell start, int turns) {
    while (from != to) {
        const int vertical = from.y < to.y ? 1 : 4;
        const int sideways = from.x < to.x ? 0 : 3;
        const int direction = from.y != to.y ? vertical : sideways;
        from = neighbour(from, direction);
        start = neighbour(start, direction + turns);
    }
    return start;
}

constexpr std::array<std::string_view, 6> letters{"bcefy2", "lmno5 ", "aghij4", "p'!.03", "dqrvz1", "kstuwx"};

Falling moved(const Falling& unit, int command) {
    Falling next{{}, command < 4 ? neighbour(unit.pivot, command) : unit.pivot};
    for (const Cell member : unit.members) {
        next.members.insert(command < 4 ? neighbour(member, command)
                                        : carried(unit.pivot, member, unit.pivot, command == 4 ? 1 : 5));
    }
    return next;
}

}  // namespace

Game::Game(const Problem& problem, std::uint32_t seed)
    : problem_{&problem}, seed_{seed}, full_(problem.filled.begin(), problem.filled.end()) {
    spawn();
}

bool Game::is_valid(const Falling& unit) const {
    return std::ranges::all_of(unit.members, [&](Cell cell) {
        return cell.x >= 0 && cell.y >= 0 && cell.x < problem_->width && cell.y < problem_->height &&
               !full_.contains(cell);
    });
}

void Game::spawn() {
    const Unit& unit = problem_->units[seed_ / 65536 % 32768 % problem_->units.size()];
    seed_ = seed_ * 1103515245U + 12345U;
    const auto [left, right] = std::ranges::minmax(unit.members, {}, &Cell::x);
    const int top = std::ranges::min(unit.members, {}, &Cell::y).y;
    const int across = (problem_->width - (right.x - left.x + 1)) / 2 - left.x;
    unit_ = {{}, {unit.pivot.x + across, unit.pivot.y - top}};
    for (const Cell member : unit.members) unit_.members.insert({member.x + across, member.y - top});
    seen_ = {unit_};
    is_over_ = locks_ == problem_->source_length || !is_valid(unit_);
}

void Game::lock() {
    full_.insert(unit_.members.begin(), unit_.members.end());
    std::int64_t rows = 0;
    for (int y = 0; y < problem_->height; ++y) {
        if (std::ranges::count(full_, y, &Cell::y) < problem_->width) continue;
        ++rows;
        Cells rest;
        for (const Cell cell : full_) {
            if (cell.y != y) rest.insert({cell.x, cell.y < y ? cell.y + 1 : cell.y});
        }
        full_ = rest;
    }
    const std::int64_t points = std::ssize(unit_.members) + 50 * rows * (rows + 1);
    move_score_ += points + std::max<std::int64_t>(rows_before_ - 1, 0) * points / 10;
    rows_before_ = rows;
    ++locks_;
}

bool Game::apply(char letter) {
    letters_ += static_cast<char>(std::tolower(letter));
    if (letter == '\t' || letter == '\n' || letter == '\r') return true;
    const auto* known = std::ranges::find_if(
        letters, [&](std::string_view some) { return std::ranges::count(some, letters_.back()) > 0; });
    if (known == letters.end() || is_over_) return false;
    const Falling next = moved(unit_, static_cast<int>(known - letters.begin()));
    if (is_valid(next)) return seen_.insert(unit_ = next).second;
    lock();
    spawn();
    return true;
}

std::int64_t Game::score(const Phrases& phrases) const {
    std::int64_t score = move_score_;
    for (const std::string& phrase : phrases) {
        for (std::size_t at = letters_.find(phrase); at != std::string::npos; at = letters_.find(phrase, at + 1)) {
            score += 2 * std::ssize(phrase) + (at == letters_.find(phrase) ? 300 : 0);
        }
    }
    return score;
}

std::set<Cells> Game::possible_locks() const {
    std::set<Cells> locks;
    std::set<Falling> seen{unit_};
    for (std::vector<Falling> waiting{unit_}; !is_over_ && !waiting.empty();) {
        const Falling unit = waiting.back();
        waiting.pop_back();
        for (int command = 0; command < 6; ++command) {
            const Falling next = moved(unit, command);
            if (!is_valid(next)) {
                locks.insert(unit.members);
            } else if (seen.insert(next).second) {
                waiting.push_back(next);
            }
        }
    }
    return locks;
}

std::int64_t best_score(const Game& game, std::string_view alphabet, const Phrases& phrases) {
    std::int64_t best = game.score(phrases);
    for (const char letter : game.is_over() ? "" : alphabet) {
        if (Game next = game; next.apply(letter)) best = std::max(best, best_score(next, alphabet, phrases));
    }
    return best;
}

}  // namespace unvex::hex::reference
