#include <algorithm>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/stones/prove/plan.hpp>
#include <unvex/verbs/stones_pictures.hpp>
#include <unvex/verbs/stones_text.hpp>
#include <unvex/verbs/verbs.hpp>

namespace unvex::verbs {
namespace {

using stones::Board;
using stones::Format;

constexpr std::uint64_t most_shards = 1'000'000;
constexpr std::uint64_t most_searches = 1'000'000;
constexpr std::uint64_t most_kept = 100'000;

// The arguments of all the verbs, of which one runs.
struct Arguments {
    Source file;
    std::vector<Source> files;
    std::optional<std::string> label;
    std::optional<std::string> shard;
    std::optional<std::string> checkpoint;
    std::optional<std::uint64_t> ones;
    std::optional<std::uint64_t> last_number;
    std::optional<std::uint64_t> kept;
    std::optional<std::uint64_t> listed;
    std::optional<std::uint64_t> searches;
    std::optional<std::uint64_t> seed;
    std::optional<Format> format;
    bool all = false;
    bool no_pruning = false;
    stones::ExtendOptions extend;

    [[nodiscard]] unsigned count_of_ones() const { return static_cast<unsigned>(ones.value_or(0)); }
};

void print_boards(std::span<const Board> boards, Format format, Caller& caller) {
    for (const Board& board : boards) {
        caller.print(
            stones::written(board, format).append(&board == &boards.back() ? "\n" : stones::separator_of(format)));
    }
}

void run_score(const Arguments& given, Caller& caller) {
    if (given.label && given.label->find('/') != std::string::npos) {
        throw InputError{"a label is part of a file's name, so it cannot have a /"};
    }
    const auto text_of = [&](const Board& board) {
        if (caller.options.json) return commands::json_of(board, true) + "\n";
        if (!given.format) return std::to_string(board.score()) + "\n";
        return fmt::format("{}, proved\n{}\n\n", headline_of(board), stones::written(board, *given.format));
    };
    commands::ScoreSink sink{
        .text = [&](std::string_view text) { caller.print(text); },
        .bad_line = [&](std::string_view message) { caller.complain(ExitStatus::bad_input, message); }};
    if (caller.sheet) sink.board = [&](const Board& board) { draw_board(board, "proved for this placement", caller); };
    stones::SortedResults sorted;
    const auto keep_results = [&] {
        if (!given.label || sorted.bytes() == 0) return;
        caller.desk().append_to_file(stones::SortedResults::file_name(*given.label), [&](const ByteSink& file) {
            std::ranges::for_each(sorted.take_text(*given.label), file);
        });
    };
    try {
        commands::stones_score(
            {.batch = caller.open(given.file), .text_of = text_of, .sorted = given.label ? &sorted : nullptr}, sink,
            caller.context(Folder::none));
    } catch (const std::runtime_error&) {
        keep_results();
        throw;
    }
    keep_results();
}

void run_verify(const Arguments& given, Caller& caller) {
    const Budget budget = caller.budget();
    std::vector<Board> right;
    for (const commands::Input& input : caller.read_all(given.files)) {
        std::string lines;
        for (const commands::CheckedBoard& checked : commands::stones_verify(input, budget)) {
            budget.check();
            const std::string verdict =
                commands::located(input.name, checked.line,
                                  checked.board ? "right: " + headline_of(*checked.board)
                                                : "wrong: " + checked.fault.value_or(stones::Fault{}).cause);
            if (!checked.board) caller.status = ExitStatus::check_failed;
            if (checked.board) draw_board(*checked.board, "a right board", caller);
            if (caller.options.json || !given.format) {
                lines.append(caller.options.json ? commands::json_of(checked) : verdict).append("\n");
            } else if (checked.board) {
                right.push_back(*checked.board);
            } else {
                caller.message(verdict);
            }
        }
        caller.print(lines);
    }
    print_boards(right, given.format.value_or(Format::dots), caller);
}

void print_proof(const stones::Proof& proof, const Arguments& given, Caller& caller) {
    std::vector<Board> boards = commands::boards_of(proof);
    if (!given.all) boards.resize(1);
    for (const Board& board : boards) {
        draw_board(board, commands::settles(proof) ? "proved the best" : "best-found", caller);
    }
    if (caller.options.json) {
        for (const Board& board : boards) caller.print(commands::json_of(board, proof) + "\n");
        return;
    }
    caller.print(text_of(proof));
    print_boards(boards, given.format.value_or(Format::dots), caller);
}

void run_prove(const Arguments& given, Caller& caller) {
    commands::ProveRequest request{.job = {.ones = given.count_of_ones(),
                                           .pruning = !given.no_pruning,
                                           .up_to = static_cast<unsigned>(given.last_number.value_or(0))}};
    if (const std::optional<std::string>& shard = given.shard) {
        const std::size_t slash = std::min(shard->find('/'), shard->size() - 1);
        const auto index = number_in(shard->substr(0, slash)).value_or(0);
        const auto count = number_in(shard->substr(slash + 1)).value_or(0);
        if (index == 0 || index > count || count > most_shards) {
            throw InputError{
                fmt::format("--shard: {} is not I/N, with I from 1 to N and N up to a million", in_quotes(*shard))};
        }
        request.job.shard = static_cast<unsigned>(index);
        request.job.shards = static_cast<unsigned>(count);
    }
    if (const std::optional<std::string>& file = given.checkpoint) {
        request.load = [&]() -> std::optional<commands::Input> {
            if (!caller.desk().has_file(*file)) return std::nullopt;
            return caller.read_whatever_the_time({*file}, 64 * megabyte);
        };
        request.save = [&](std::string_view text) {
            caller.write(*file, AtomicFile::Durability::flushed, [&](const ByteSink& sink) { sink(text); });
        };
    }
    print_proof(commands::stones_prove(request, caller.context(Folder::data)), given, caller);
}

void run_merge(const Arguments& given, Caller& caller) {
    print_proof(commands::stones_merge(caller.read_all(given.files), caller.context(Folder::data)), given, caller);
}

// Reports each better board.
class Finds {
public:
    Finds(const Arguments& given, Caller& caller) : format_{given.format.value_or(Format::contest)}, caller_{caller} {}

    void operator()(const Board& board) {
        // A line for each board, unless a format of several lines is asked for.
        const char gap = format_ == Format::contest || format_ == Format::colons ? ' ' : '\n';
        caller_.print(caller_.options.json ? commands::json_of(board, false) + "\n"
                                           : fmt::format("{}, best-found:{}{}\n", headline_of(board), gap,
                                                         stones::written(board, format_)));
        picture_.add(board);
    }

    void finish() { picture_.finish(); }

private:
    Format format_;
    Caller& caller_;
    SearchPicture picture_{caller_};
};

void run_hunt(const Arguments& given, Caller& caller) {
    const stones::HuntOptions options{.ones = given.count_of_ones(),
                                      .seed = seed_or_random(given.seed),
                                      .from = {},
                                      .target = given.last_number,
                                      .searches = given.searches};
    Finds finds{given, caller};
    commands::stones_hunt(options, caller.read_all(given.files), std::ref(finds), caller.context(Folder::data));
    finds.finish();
}

void run_extend(const Arguments& given, Caller& caller) {
    stones::ExtendOptions options = given.extend;
    options.keep = given.kept.value_or(options.keep);
    Finds finds{given, caller};
    commands::stones_extend(given.count_of_ones(), options, std::ref(finds), caller.context(Folder::data));
    finds.finish();
}

void run_records(const Arguments& given, Caller& caller) {
    const std::optional<unsigned> ones = given.ones ? std::optional{given.count_of_ones()} : std::nullopt;
    const std::vector<commands::Record> records = commands::stones_records(
        caller.read_all(given.files), ones, given.listed.value_or(1), caller.context(Folder::data));
    std::vector<Board> boards;
    for (const commands::Record& record : records) {
        if (caller.options.json) caller.print(commands::json_of(record) + "\n");
        if (!record.stored) continue;
        boards.push_back(record.stored->board);
        draw_board(boards.back(), record.stored->result.proved ? "proved the best" : "best-found", caller);
    }
    if (caller.options.json) return;
    return given.format ? print_boards(boards, *given.format, caller) : caller.print(text_of(records));
}

void declare_boards(Form& form, Arguments& given, const std::string& format_help) {
    form.choice("--format", given.format, stones::format_names, format_help).only_on_command_line();
    form.has_picture = true;
}

void declare_ones(Form& form, Arguments& given, unsigned most) {
    form.number("N", given.ones, most, "The number of ones").required();
}

void declare_best_boards(Form& form, Arguments& given) {
    form.flag("--all", given.all, "Print every best board, up to symmetry");
    declare_boards(form, given, "Default: dots");
}

void declare_score(Form& form, Arguments& given) {
    form.input("FILE", "", given.file, "A line of `row column` pairs for each placement, perhaps after their count")
        .called("placements")
        .required();
    form.text("LABEL", "", given.label, "Also add the sorted scores to dfs_results_sorted_LABEL.txt")
        .only_on_command_line();
    declare_boards(form, given, "Also print each board");
}

void declare_verify(Form& form, Arguments& given) {
    form.input("FILE", "", given.files, "Boards in any format, or - for standard input").called("boards").required();
    declare_boards(form, given, "Print the right boards instead of verdicts");
}

void declare_prove(Form& form, Arguments& given) {
    declare_ones(form, given, stones::most_ones_to_prove);
    form.text("--shard", "I/N", given.shard, "Do only share I of N");
    form.text("--checkpoint", "FILE", given.checkpoint, "Keep the state here, and go on from it. `merge` reads these")
        .only_on_command_line();
    form.flag("--no-pruning", given.no_pruning, "Visit and count every position");
    form.number("--up-to", given.last_number, stones::score_assumed_unreached - 1, "Go no further than this number");
    declare_best_boards(form, given);
}

void declare_merge(Form& form, Arguments& given) {
    form.input("FILE", "", given.files, "The finished checkpoints of all shards").called("shards").required();
    declare_best_boards(form, given);
}

void declare_hunt(Form& form, Arguments& given) {
    declare_ones(form, given, stones::most_ones);
    form.input("--from", "FILE", given.files, "Start from these boards, which may have any number of ones");
    form.number("--until", given.last_number, stones::highest_number, "Stop at this score");
    form.number("--searches", given.searches, most_searches,
                "Stop after this many searches on each thread, which repeats exactly on one thread");
    form.seed(given.seed, "new each time");
    declare_boards(form, given, "Default: contest");
}

void declare_extend(Form& form, Arguments& given) {
    declare_ones(form, given, stones::most_ones);
    form.number("--keep", given.kept, most_kept, "The placements that go on to each next one (default 10)");
    form.flag("--distance-rule", given.extend.distance_rule, "Put a new one 3 to 5 cells from the nearest other");
    form.flag("--bridge", given.extend.bridge, "Put it only where it lets a board's last numbers go on");
    declare_boards(form, given, "Default: contest");
}

void declare_records(Form& form, Arguments& given) {
    form.number("N", given.ones, stones::most_ones, "Only this number of ones");
    form.number("--top", given.listed, most_kept, "How many for each number of ones (default 1)");
    form.input("--add", "FILE", given.files, "First store the boards of this file");
    declare_boards(form, given, "Print the boards instead of the table");
}

}  // namespace

Verbs stones_verbs() {
    return {
        {"score", "The best score of each placement in a batch", "echo 0 0 2 2 | unvex stones score - --format dots",
         with(declare_score, run_score)},
        {"verify", "Check boards", "echo '(1,-1,1),(-1,2)' | unvex stones verify -", with(declare_verify, run_verify)},
        {"prove", "The highest score that N ones can reach", "unvex stones prove 3", with(declare_prove, run_prove)},
        {"merge", "Join the shards of a proof",
         "for i in 1 2; do unvex stones prove 3 --shard $i/2 --checkpoint s$i; done; unvex stones merge s1 s2",
         with(declare_merge, run_merge)},
        {"hunt", "Ever better boards for N ones, until --time is up (default 60)", "unvex stones hunt 6 --until 55",
         with(declare_hunt, run_hunt)},
        {"extend", "Grow the best stored boards with fewer ones to N ones", "unvex stones extend 4 --distance-rule",
         with(declare_extend, run_extend)},
        {"records", "The best stored boards, beside the published scores", "unvex stones records",
         with(declare_records, run_records)}};
}

}  // namespace unvex::verbs
