#include <unvex/commands/stones_score.hpp>

#include <algorithm>
#include <cctype>
#include <map>
#include <ranges>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/stones/score.hpp>

namespace unvex::commands {
namespace {

constexpr std::size_t longest_line = megabyte;

// Enough tasks that the threads stay level, and no more, since a dead placement costs less than a task does.
constexpr std::size_t tasks_per_part = 512;

// Scores a batch a part at a time, so that its length does not matter.
class BatchRun {
public:
    BatchRun(const ScoreRequest& request, const ScoreSink& sink, const Context& context)
        : request_{request},
          sink_{sink},
          context_{context},
          workers_{context.budget},
          share_{context.budget.share(workers_.count())},
          scorers_(workers_.count()) {}

    void score_part(std::string_view text) {
        std::vector<Line> lines = read_named(request_.batch.name, [&] { return all_lines_of(text); });
        for (Line& line : lines) line.number += lines_before_;
        lines_before_ += lines.size();
        std::erase_if(lines, [&](const Line& line) { return !has_word(line.text); });
        std::span<const Line> placements = lines;
        while (!placements.empty() && seen_ == 0 && takes_as_heading(placements[0])) placements = placements.subspan(1);

        const std::size_t per_task = parts_of(placements.size() + 1, tasks_per_part);
        const auto score = [&](std::size_t task, unsigned worker) {
            return scored(part_of(placements, task, per_task), worker);
        };
        workers_.in_order(parts_of(placements.size(), per_task), score,
                          [&](std::size_t, const Scored& done) { report(done); });
    }

    void finish() const {
        if (seen_ == 0 && !count_) throw InputError{located(request_.batch.name, 0, "there is no placement in it")};
        if (count_ && *count_ != seen_) {
            sink_.bad_line(located(request_.batch.name, count_line_,
                                   fmt::format("this line counts {} placements, but {} follow", *count_, seen_)));
        }
    }

private:
    struct Scored {
        std::size_t lines = 0;
        std::string text;
        std::vector<std::string> messages;
        std::vector<stones::Board> boards;
        // The first line with each number of ones.
        std::map<std::size_t, std::size_t> sizes{};
    };

    bool takes_as_heading(const Line& line) {
        if (const auto count = stones::count_in(line.text); count && !count_) {
            count_ = count;
            count_line_ = line.number;
            return true;
        }
        const std::vector<std::string_view> words = words_of(line.text);
        const auto is_name = [](std::string_view word) {
            return std::isalpha(static_cast<unsigned char>(word[0])) != 0;
        };
        const bool is_title = is_name(words[0]) && (words[0].size() > 2 || std::ranges::all_of(words, is_name));
        if (is_title) note_title(request_.batch.name, line, context_);
        return is_title;
    }

    Scored scored(std::span<const Line> lines, unsigned worker) {
        if (!scorers_[worker]) scorers_[worker] = std::make_unique<stones::Scorer>(share_);
        Scored done{.lines = lines.size(), .text = {}, .messages = {}, .boards = {}};
        for (const Line& line : lines) {
            try {
                stones::Board board = scorers_[worker]->best_board(stones::read_placement(line.text));
                done.sizes.emplace(board.ones.size(), line.number);
                done.text += request_.text_of(board);
                if (request_.sorted != nullptr || sink_.board) done.boards.push_back(std::move(board));
            } catch (const InputError& error) {
                done.messages.push_back(located(request_.batch.name, line.number, error.what()));
            }
        }
        return done;
    }

    void report(const Scored& done) {
        sink_.text(done.text);
        std::ranges::for_each(done.messages, sink_.bad_line);
        for (const stones::Board& board : done.boards) {
            if (request_.sorted != nullptr) request_.sorted->add(board);
            if (sink_.board) sink_.board(board);
        }
        if (request_.sorted != nullptr) context_.budget.require_memory(request_.sorted->bytes(), "sorting the results");
        const bool was_mixed = sizes_.size() > 1;
        sizes_.insert(done.sizes.begin(), done.sizes.end());
        if (!was_mixed && sizes_.size() > 1) {
            const std::size_t line = std::ranges::max(sizes_ | std::views::values);
            context_.notify(located(request_.batch.name, line,
                                    "this line has another number of ones than the first, and is scored by itself"));
        }
        seen_ += done.lines;
        if (count_ && seen_ <= *count_) context_.progress("scoring", seen_, *count_);
    }

    const ScoreRequest& request_;
    const ScoreSink& sink_;
    const Context& context_;
    Workers workers_;
    Budget share_;
    std::vector<std::unique_ptr<stones::Scorer>> scorers_;
    std::map<std::size_t, std::size_t> sizes_;
    std::size_t lines_before_ = 0;
    std::uint64_t seen_ = 0;
    std::optional<std::uint64_t> count_;
    std::size_t count_line_ = 0;
};

}  // namespace

void stones_score(const ScoreRequest& request, const ScoreSink& sink, const Context& context) {
    BatchRun run{request, sink, context};
    std::string pending;
    while (request.batch.read_more(pending)) {
        // A last CR may be half of a line's end.
        const std::size_t whole = pending.find_last_of("\r\n", pending.size() - (pending.ends_with('\r') ? 2 : 1)) + 1;
        if (whole == 0 && pending.size() > longest_line) {
            throw InputError{located(request.batch.name, 0, "a line is longer than the limit of 1 MB")};
        }
        run.score_part(std::string_view{pending}.substr(0, whole));
        pending.erase(0, whole);
    }
    run.score_part(pending);
    run.finish();
}

std::vector<CheckedBoard> stones_verify(const Input& input, const Budget& budget) {
    constexpr std::size_t bytes_for_byte = 40;
    budget.require_memory(bytes_for_byte * input.text.size(), "reading the boards");
    std::vector<CheckedBoard> checked;
    for (const auto& [line, stones] : read_named(input.name, [&] { return stones::read_boards(input.text); })) {
        budget.check();
        checked.push_back({line, std::nullopt, stones::first_fault(stones)});
        if (!checked.back().fault) checked.back().board = stones::board_of(stones);
    }
    return checked;
}

std::vector<stones::Board> right_boards_in(const Input& input, const Budget& budget) {
    std::vector<stones::Board> boards;
    for (const auto& [line, board, fault] : stones_verify(input, budget)) {
        if (fault) throw InputError{located(input.name, line, "this board is wrong: " + fault->cause)};
        if (board && board->ones.size() > stones::most_ones) {
            throw InputError{
                located(input.name, line,
                        fmt::format("this board has more than {} ones, which is the limit", stones::most_ones))};
        }
        if (!board) continue;
        if (const auto [least, greatest] = bounds_of(*board); distance(least, greatest) >= stones::widest_written) {
            throw InputError{located(
                input.name, line,
                fmt::format("this board is more than {} cells across, which is the limit", stones::widest_written))};
        }
        boards.push_back(*board);
    }
    return boards;
}

}  // namespace unvex::commands
