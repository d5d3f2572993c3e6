#include <unvex/hex/check.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include <unvex/core/text.hpp>

namespace unvex::hex {
namespace {

constexpr std::size_t most_turns = 6;

// Why the letter cannot be played, or else nothing.
std::optional<std::string> objection_to(char letter, const Game& game) {
    if (!command_of(letter)) return "is no command";
    if (game.is_over()) return fmt::format("comes after the end of the game ({})", name_of(game.ending()));
    return std::nullopt;
}

}  // namespace

std::string_view name_of(Ending ending) {
    constexpr std::array<std::string_view, 3> names{"commands ran out", "source used up", "spawn blocked"};
    return names[static_cast<std::size_t>(ending)];
}

Game::Game(const Problem& problem, std::span<const Shape> shapes, std::uint32_t seed)
    : problem_{problem},
      shapes_{shapes},
      source_{seed, shapes.size()},
      full_(index_of({0, problem.height})),
      full_in_row_(static_cast<std::size_t>(problem.height)),
      visited_(most_turns * static_cast<std::size_t>(problem.width)) {
    for (const Cell cell : problem.filled) {
        if (!is_full(cell)) ++full_in_row_[static_cast<std::size_t>(cell.y)];
        full_[index_of(cell)] = 1;
    }
    spawn();
}

Unit Game::unit() const {
    Unit unit{.members = {}, .pivot = position_.pivot};
    for (const Offset member : shape_->turns[position_.turn]) unit.members.push_back(position_.pivot + member);
    return unit;
}

bool Game::is_valid(Position position) const {
    return std::ranges::all_of(shape_->turns[position.turn], [&](Offset member) {
        const Cell cell = position.pivot + member;
        return cell.x >= 0 && cell.x < problem_.width && cell.y >= 0 && cell.y < problem_.height && !is_full(cell);
    });
}

// False if the position is not new.
bool Game::visit() {
    const Cell first = position_.pivot + shape_->turns[position_.turn].front();
    return std::exchange(visited_[static_cast<std::size_t>(first.x) * most_turns + position_.turn], stay_) != stay_;
}

void Game::spawn() {
    if (locks_ == problem_.source_length) {
        ending_ = Ending::source_used_up;
        return;
    }
    shape_ = &shapes_[source_.next()];
    position_ = {shape_->spawn, 0};
    ++stay_;
    if (!is_valid(position_) || !visit()) ending_ = Ending::spawn_blocked;
}

void Game::lock() {
    const std::vector<Offset>& members = shape_->turns[position_.turn];
    // A row may be full from the start.
    bool may_clear = locks_ == 0;
    for (const Offset member : members) {
        const Cell cell = position_.pivot + member;
        full_[index_of(cell)] = 1;
        may_clear |= ++full_in_row_[static_cast<std::size_t>(cell.y)] == problem_.width;
    }
    std::int64_t rows = 0;
    for (int y = 0; may_clear && y < problem_.height; ++y) {
        if (full_in_row_[static_cast<std::size_t>(y)] < problem_.width) continue;
        ++rows;
        std::shift_right(full_.data(), full_.data() + index_of({0, y + 1}), problem_.width);
        std::fill_n(full_.begin(), problem_.width, 0);
        std::shift_right(full_in_row_.begin(), full_in_row_.begin() + y + 1, 1);
        full_in_row_.front() = 0;
    }
    move_score_ += hex::move_score(std::ssize(members), rows, std::exchange(rows_before_, rows));
    rows_cleared_ += rows;
    ++locks_;
}

Game::Result Game::apply(Command command) {
    const Position next = shape_->after(position_, command);
    if (!is_valid(next)) {
        lock();
        spawn();
        return Result::locked;
    }
    position_ = next;
    stay_ += is_descent(command) ? 1U : 0U;
    return visit() ? Result::moved : Result::repeated;
}

Judge::Judge(const Problem& problem, const PhraseCounter& counter) : problem_{problem}, counter_{counter} {
    for (const Unit& unit : problem.units) shapes_.push_back(shape_of(unit, problem.width));
}

Verdict Judge::replay(std::int64_t seed, std::string_view solution, const Watcher& watcher) const {
    if (std::ranges::find(problem_.seeds, seed) == problem_.seeds.end()) {
        return {.fault = Fault{0, fmt::format("seed {} is not among the problem's sourceSeeds", seed)}};
    }
    Game game{problem_, shapes_, static_cast<std::uint32_t>(seed)};
    Verdict verdict;
    for (std::size_t place = 0; place < solution.size(); ++place) {
        const char letter = lower_case(solution[place]);
        if (const std::optional<Command> command = command_of(letter); command && !game.is_over()) {
            if (watcher) watcher(game, place, *command);
            if (game.apply(*command) != Game::Result::repeated) continue;
        } else if (is_skipped(letter)) {
            continue;
        }
        verdict.fault = {place + 1, fmt::format("command {}, {}, {}", place + 1, in_quotes(solution.substr(place, 1)),
                                                objection_to(letter, game).value_or("repeats a position"))};
        break;
    }
    verdict.ending = game.ending();
    verdict.locks = game.locks();
    verdict.rows_cleared = game.rows_cleared();
    verdict.move_score = game.move_score();
    if (verdict.fault) return verdict;

    verdict.repetitions = counter_.repetitions_in(solution);
    verdict.score = verdict.move_score;
    for (std::size_t index = 0; index < verdict.repetitions.size(); ++index) {
        const std::int64_t times = verdict.repetitions[index];
        verdict.score +=
            times == 0 ? 0 : phrase_bonus + points_per_letter * std::ssize(counter_.phrases()[index]) * times;
    }
    return verdict;
}

std::int64_t problem_score(const Problem& problem, std::span<const std::int64_t> game_scores) {
    return std::reduce(game_scores.begin(), game_scores.end()) / std::max<std::int64_t>(std::ssize(problem.seeds), 1);
}

}  // namespace unvex::hex
