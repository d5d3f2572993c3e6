#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include <unvex/cli/stones_text.hpp>
#include <unvex/cli/verbs.hpp>
#include <unvex/core/pages.hpp>
#include <unvex/core/text.hpp>
#include <unvex/stones/prove/plan.hpp>

namespace unvex::cli {
namespace {

using stones::Board;
using stones::Format;

constexpr std::uint64_t most_shards = 1'000'000;
constexpr std::uint64_t most_kept = 100'000;

// The arguments of all the verbs, of which one runs.
struct Arguments {
    std::string file;
    std::vector<std::string> files;
    std::optional<std::string> label;
    std::optional<std::string> shard;
    std::optional<std::string> checkpoint;
    std::optional<std::uint64_t> ones;
    std::optional<std::uint64_t> last_number;
    std::optional<std::uint64_t> kept;
    std::optional<std::uint64_t> searches;
    std::optional<std::uint64_t> seed;
    std::optional<Format> format;
    bool all = false;
    bool no_pruning = false;
    stones::ExtendOptions extend;

    [[nodiscard]] unsigned count_of_ones() const { return static_cast<unsigned>(ones.value_or(0)); }
};

void print_boards(std::span<const Board> boards, Format format, Shell& shell) {
    for (const Board& board : boards) {
        shell.console.print(
            stones::written(board, format).append(&board == &boards.back() ? "\n" : stones::separator_of(format)));
    }
}

// That program appends. Here the file is replaced whole, under a lock, so that a kill or a second run loses nothing.
void append_results(stones::SortedResults& sorted, const std::string& label, Shell& shell) {
    const std::string name = stones::SortedResults::file_name(label);
    const FileLock lock{".", Budget{}, [] {}};
    shell.write(name, AtomicFile::Durability::flushed, [&](const ByteSink& sink) {
        if (std::filesystem::exists(name)) {
            const Pages old = Pages::of_file(name);
            sink({old.as<const char>().data(), old.size()});
        }
        std::ranges::for_each(sorted.take_text(label), sink);
    });
}

void run_score(const Arguments& given, Shell& shell) {
    if (given.label && given.label->find('/') != std::string::npos) {
        throw InputError{"a label is part of a file's name, so it cannot have a /"};
    }
    const auto text_of = [&](const Board& board) {
        if (shell.options.json) return commands::json_of(board, true) + "\n";
        if (!given.format) return std::to_string(board.score()) + "\n";
        return fmt::format("{}, proved\n{}\n\n", headline_of(board), stones::written(board, *given.format));
    };
    const auto bad_line = [&](std::string_view message) {
        shell.console.message(message);
        shell.status = ExitStatus::bad_input;
    };
    stones::SortedResults sorted;
    const auto keep_results = [&] {
        if (given.label && sorted.bytes() > 0) append_results(sorted, *given.label, shell);
    };
    try {
        commands::stones_score(
            {.batch = shell.open(given.file), .text_of = text_of, .sorted = given.label ? &sorted : nullptr},
            {.text = [&](std::string_view text) { shell.console.print(text); }, .bad_line = bad_line},
            shell.context(Folder::none));
    } catch (const std::runtime_error&) {
        keep_results();
        throw;
    }
    keep_results();
}

void run_verify(const Arguments& given, Shell& shell) {
    std::vector<Board> right;
    for (const commands::Input& input : shell.read_all(given.files)) {
        for (const commands::CheckedBoard& checked : commands::stones_verify(input)) {
            const std::string verdict =
                commands::located(input.name, checked.line,
                                  checked.board ? "right: " + headline_of(*checked.board)
                                                : "wrong: " + checked.fault.value_or(stones::Fault{}).cause);
            if (!checked.board) shell.status = ExitStatus::check_failed;
            if (shell.options.json || !given.format) {
                shell.console.print((shell.options.json ? commands::json_of(checked) : verdict) + "\n");
            } else if (checked.board) {
                right.push_back(*checked.board);
            } else {
                shell.console.message(verdict);
            }
        }
    }
    print_boards(right, given.format.value_or(Format::dots), shell);
}

void print_proof(const stones::Proof& proof, const Arguments& given, Shell& shell) {
    std::vector<Board> boards = commands::boards_of(proof);
    if (!given.all) boards.resize(1);
    if (shell.options.json) {
        for (const Board& board : boards) shell.console.print(commands::json_of(board, proof) + "\n");
        return;
    }
    shell.console.print(text_of(proof));
    print_boards(boards, given.format.value_or(Format::dots), shell);
}

void run_prove(const Arguments& given, Shell& shell) {
    commands::ProveRequest request{.job = {.ones = given.count_of_ones(),
                                           .pruning = !given.no_pruning,
                                           .up_to = static_cast<unsigned>(given.last_number.value_or(0))},
                                   .checkpoint = {},
                                   .save = {}};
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
        if (std::filesystem::exists(*file)) request.checkpoint = shell.read(*file);
        request.save = [&](std::string_view text) {
            shell.write(*file, AtomicFile::Durability::flushed, [&](const ByteSink& sink) { sink(text); });
        };
    }
    print_proof(commands::stones_prove(request, shell.context(Folder::data)), given, shell);
}

void run_merge(const Arguments& given, Shell& shell) {
    print_proof(commands::stones_merge(shell.read_all(given.files), shell.context(Folder::data)), given, shell);
}

// A line for each board, unless a format of several lines is asked for.
commands::BoardSink sink_for_finds(const Arguments& given, Shell& shell) {
    return [&](const Board& board) {
        const Format format = given.format.value_or(Format::contest);
        const char gap = format == Format::contest || format == Format::colons ? ' ' : '\n';
        shell.console.print(shell.options.json ? commands::json_of(board, false) + "\n"
                                               : fmt::format("{}, best-found:{}{}\n", headline_of(board), gap,
                                                             stones::written(board, format)));
    };
}

void run_hunt(const Arguments& given, Shell& shell) {
    const stones::HuntOptions options{.ones = given.count_of_ones(),
                                      .seed = seed_or_random(given.seed),
                                      .from = {},
                                      .target = given.last_number,
                                      .searches = given.searches};
    commands::stones_hunt(options, shell.read_all(given.files), sink_for_finds(given, shell),
                          shell.context(Folder::data));
    if (shell.was_stopped()) shell.status = ExitStatus::interrupted;
}

void run_extend(const Arguments& given, Shell& shell) {
    stones::ExtendOptions options = given.extend;
    options.keep = given.kept.value_or(options.keep);
    commands::stones_extend(given.count_of_ones(), options, sink_for_finds(given, shell), shell.context(Folder::data));
    if (shell.was_stopped()) shell.status = ExitStatus::interrupted;
}

void run_records(const Arguments& given, Shell& shell) {
    const std::optional<unsigned> ones = given.ones ? std::optional{given.count_of_ones()} : std::nullopt;
    const std::vector<commands::Record> records = commands::stones_records(
        shell.read_all(given.files), ones, given.kept.value_or(1), shell.context(Folder::data));
    std::vector<Board> boards;
    for (const commands::Record& record : records) {
        if (shell.options.json) shell.console.print(commands::json_of(record) + "\n");
        if (record.stored) boards.push_back(record.stored->board);
    }
    if (shell.options.json) return;
    return given.format ? print_boards(boards, *given.format, shell) : shell.console.print(text_of(records));
}

}  // namespace

void add_stones_verbs(CLI::App& family, Shell& shell) {
    const auto given = std::make_shared<Arguments>();
    const auto add = [&](const std::string& name, const std::string& summary, const std::string& example,
                         void (*run)(const Arguments&, Shell&), const std::string& format_help) -> CLI::App& {
        CLI::App& verb = add_verb(family, name, summary, example, shell, [given, &shell, run] { run(*given, shell); });
        add_choice(verb, "--format", given->format, stones::format_names, format_help);
        return verb;
    };

    CLI::App& score = add("score", "The best score of each placement in a batch",
                          "echo 0 0 2 2 | unvex stones score - --format dots", run_score, "Also print each board");
    score.add_option("FILE", given->file, "A line of `row column` pairs for each placement, perhaps after their count")
        ->required();
    score.add_option("LABEL", given->label, "Also add the sorted scores to dfs_results_sorted_LABEL.txt");

    add("verify", "Check boards", "echo '(1,-1,1),(-1,2)' | unvex stones verify -", run_verify,
        "Print the right boards instead of verdicts")
        .add_option("FILE", given->files, "Boards in any format, or - for standard input")
        ->required();

    CLI::App& prove =
        add("prove", "The highest score that N ones can reach", "unvex stones prove 3", run_prove, "Default: dots");
    add_number(prove, "N", given->ones, stones::most_ones_to_prove, "The number of ones").required();
    prove.add_option("--shard", given->shard, "Do only share I of N")->type_name("I/N");
    prove.add_option("--checkpoint", given->checkpoint, "Keep the state here, and go on from it. `merge` reads these")
        ->type_name("FILE");
    prove.add_flag("--all", given->all, "Print every best board, up to symmetry");
    prove.add_flag("--no-pruning", given->no_pruning, "Visit and count every position");
    add_number(prove, "--up-to", given->last_number, stones::score_assumed_unreached - 1,
               "Go no further than this number");

    CLI::App& merge =
        add("merge", "Join the shards of a proof",
            "for i in 1 2; do unvex stones prove 3 --shard $i/2 --checkpoint s$i; done; unvex stones merge s1 s2",
            run_merge, "Default: dots");
    merge.add_option("FILE", given->files, "The finished checkpoints of all shards")->required();
    merge.add_flag("--all", given->all, "Print every best board, up to symmetry");

    CLI::App& hunt = add("hunt", "Ever better boards for N ones, until --time is up (default 60)",
                         "unvex stones hunt 6 --time 1", run_hunt, "Default: contest");
    add_number(hunt, "N", given->ones, stones::most_ones, "The number of ones").required();
    hunt.add_option("--from", given->files, "Start from these boards, which may have any number of ones")
        ->type_name("FILE")
        ->allow_extra_args(false);
    add_number(hunt, "--until", given->last_number, stones::highest_number, "Stop at this score");
    add_number(hunt, "--searches", given->searches, most_shards,
               "Stop after this many searches on each thread, which repeats exactly on one thread");
    add_seed(hunt, given->seed, "new each time");

    CLI::App& extend = add("extend", "Grow the best stored boards with fewer ones to N ones",
                           "unvex stones extend 4 --distance-rule", run_extend, "Default: contest");
    add_number(extend, "N", given->ones, stones::most_ones, "The number of ones").required();
    add_number(extend, "--keep", given->kept, most_kept, "The placements that go on to each next one (default 10)");
    extend.add_flag("--distance-rule", given->extend.distance_rule,
                    "Put a new one 3 to 5 cells from the nearest other");
    extend.add_flag("--bridge", given->extend.bridge, "Put it only where it lets a board's last numbers go on");

    CLI::App& records = add("records", "The best stored boards, beside the published scores", "unvex stones records",
                            run_records, "Print the boards instead of the table");
    add_number(records, "N", given->ones, stones::most_ones, "Only this number of ones");
    add_number(records, "--top", given->kept, most_kept, "How many for each number of ones (default 1)");
    records.add_option("--add", given->files, "First store the boards of this file")
        ->type_name("FILE")
        ->allow_extra_args(false);
}

}  // namespace unvex::cli
