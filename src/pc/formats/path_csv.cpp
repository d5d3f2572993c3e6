#include <unvex/pc/formats/path_csv.hpp>

#include <map>

#include <fmt/format.h>

#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/pc/formats/pattern.hpp>

namespace unvex::pc {
namespace {

// Hands on its text in large pieces.
class Rows {
public:
    explicit Rows(const ByteSink& sink) : sink_{sink} {}

    Rows& cell(std::string_view text) {
        text_.append(text).append(",");
        return *this;
    }

    Rows& cell(std::size_t number) { return cell(std::to_string(number)); }

    template <typename Items, typename Text>
    Rows& list(const Items& items, const Text& text_of) {
        for (const auto& item : items) text_.append(text_of(item)).append(";");
        if (!items.empty()) text_.pop_back();
        return cell("");
    }

    void end() {
        text_.back() = '\n';
        if (text_.size() > 60'000) finish();
    }

    void finish() {
        sink_(text_);
        text_.clear();
    }

private:
    const ByteSink& sink_;
    std::string text_;
};

std::vector<Queue> queues_in(const QueueSet& some, const Queues& queues) {
    std::vector<Queue> list;
    some.for_each([&](std::size_t queue) { list.push_back(queues.all[queue]); });
    return list;
}

auto with_length(std::size_t length) {
    return [length](Queue queue) { return letters_of(queue, static_cast<unsigned>(length)); };
}

void write_by_queue(std::span<const KnownSolution> solutions, std::span<const std::string> fumens, const Queues& queues,
                    Rows& rows) {
    rows.cell("ツモ,対応地形数,使用ミノ,未使用ミノ,テト譜").end();
    for (std::size_t word = 0; 64 * word < queues.all.size(); ++word) {
        std::vector<std::vector<std::size_t>> covering(std::min<std::size_t>(64, queues.all.size() - 64 * word));
        for (std::size_t index = 0; index < solutions.size(); ++index) {
            for (std::uint64_t bits = solutions[index].covered.words()[word]; bits != 0; bits &= bits - 1) {
                covering[static_cast<unsigned>(std::countr_zero(bits))].push_back(index);
            }
        }
        for (std::size_t place = 64 * word; const std::vector<std::size_t>& indices : covering) {
            const Queue queue = queues.all[place++];
            std::vector<Counts> used;
            for (const std::size_t index : indices) {
                if (std::ranges::count(used, solutions[index].counts) == 0) used.push_back(solutions[index].counts);
            }
            rows.cell(letters_of(queue, queues.length)).cell(indices.size()).list(used, sorted_letters);
            rows.list(used, [&](Counts counts) { return sorted_letters(counts_of(queue, queues.length) - counts); });
            rows.list(indices, [&](std::size_t index) -> const std::string& { return fumens[index]; }).end();
        }
    }
}

void write_by_solution(std::span<const KnownSolution> solutions, std::span<const std::string> fumens,
                       const Queues& queues, Rows& rows) {
    rows.cell(
            "テト譜,使用ミノ,対応ツモ数 (対地形&パターン),対応ツモ数 (対地形),対応ツモ数 (対パターン),"
            "ツモ (対地形&パターン),ツモ (対地形),ツモ (対パターン)")
        .end();
    for (std::size_t index = 0; const KnownSolution& solution : solutions) {
        rows.cell(link_to(fumens[index++])).cell(sorted_letters(solution.counts));
        rows.cell(solution.allowed_orders.size()).cell(solution.orders.size()).cell(solution.covered.size());
        rows.list(solution.allowed_orders, with_length(solution.poses.size()))
            .list(solution.orders, with_length(solution.poses.size()));
        rows.list(queues_in(solution.covered, queues), with_length(queues.length)).end();
    }
}

void write_by_pieces(std::span<const KnownSolution> solutions, std::span<const std::string> fumens,
                     const Queues& queues, Rows& rows) {
    rows.cell("使用ミノ,対応地形数,対応ツモ数 (対パターン),テト譜,ツモ (対パターン)").end();
    std::map<std::string, std::vector<std::size_t>> by_pieces;
    for (std::size_t index = 0; index < solutions.size(); ++index) {
        by_pieces[sorted_letters(solutions[index].counts)].push_back(index);
    }
    for (const auto& [pieces, indices] : by_pieces) {
        QueueSet covered{queues.all.size()};
        for (const std::size_t index : indices) covered |= solutions[index].covered;
        rows.cell(pieces).cell(indices.size()).cell(covered.size()).list(indices, [&](std::size_t index) {
            return fumens[index];
        });
        rows.list(queues_in(covered, queues), with_length(queues.length)).end();
    }
}

void write_moves(std::span<const KnownSolution> solutions, Rows& rows) {
    const auto text_of = [](Pose pose) {
        return fmt::format("{},{},{},{}", letter_of(pose.piece), "0R2L"[pose.orientation], pose.centre.x,
                           pose.centre.y);
    };
    for (const KnownSolution& solution : solutions) rows.list(solution.poses, text_of).end();
}

}  // namespace

void write_path_csv(CsvKey key, std::span<const KnownSolution> solutions, std::span<const std::string> fumens,
                    const Queues& queues, const ByteSink& sink) {
    Rows rows{sink};
    switch (key) {
        case CsvKey::none: write_moves(solutions, rows); break;
        case CsvKey::pattern: write_by_queue(solutions, fumens, queues, rows); break;
        case CsvKey::solution: write_by_solution(solutions, fumens, queues, rows); break;
        case CsvKey::use: write_by_pieces(solutions, fumens, queues, rows); break;
    }
    rows.finish();
}

void write_setup_csv(std::span<const KnownSolution> solutions, std::span<const std::string> fumens,
                     const ByteSink& sink) {
    Rows rows{sink};
    rows.cell("テト譜,使用ミノ,手順数").end();
    for (std::size_t index = 0; const KnownSolution& solution : solutions) {
        rows.cell(link_to(fumens[index++])).cell(sorted_letters(solution.counts)).cell(solution.orders.size()).end();
    }
    rows.finish();
}

void write_cover_csv(std::span<const QueueSet> covered, std::span<const std::string> fumens, const Queues& queues,
                     const ByteSink& sink) {
    Rows rows{sink};
    rows.cell(fmt::format("sequence,{}", fmt::join(fumens, ","))).end();
    for (std::size_t queue = 0; queue < queues.all.size(); ++queue) {
        rows.cell(letters_of(queues.all[queue], queues.length));
        for (const QueueSet& some : covered) rows.cell(some.contains(queue) ? "O" : "X");
        rows.end();
    }
    rows.finish();
}

}  // namespace unvex::pc
