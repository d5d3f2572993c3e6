#include <memory>

#include <fmt/core.h>

#include <unvex/cli/hex_replay.hpp>
#include <unvex/cli/hex_text.hpp>
#include <unvex/cli/verbs.hpp>
#include <unvex/hex/formats.hpp>

namespace unvex::cli {
namespace {

constexpr std::size_t longest_file = 256 * megabyte;
constexpr std::uint64_t largest_count = 1'000'000'000;
constexpr std::size_t usual_runs_listed = 20;

// The arguments of all the verbs, of which one runs.
struct Arguments {
    std::vector<std::string> files;
    std::vector<std::string> more_files;
    std::vector<std::string> phrases;
    std::vector<std::string> phrase_files;
    std::optional<std::string> tag;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> width;
    std::optional<std::uint64_t> first;
    std::optional<std::uint64_t> last;
    bool each_game = false;
    bool each_command = false;
    bool verbose = false;
    bool stored = false;

    [[nodiscard]] std::vector<std::string> all_files() const {
        std::vector<std::string> all = files;
        all.insert(all.end(), more_files.begin(), more_files.end());
        if (all.empty()) throw InputError{"a problem file is required"};
        return all;
    }
};

hex::Phrases phrases_of(const Arguments& given, const Shell& shell) {
    return commands::hex_phrases(shell.read_all(given.phrase_files), given.phrases);
}

// A bad file costs the others nothing.
void for_each_file(const Arguments& given, Shell& shell, const std::function<void(const commands::Input&)>& take) {
    for (const std::string& file : given.all_files()) {
        try {
            take(shell.read_whatever_the_time(file, longest_file));
        } catch (const InputError& error) {
            shell.console.message(error.what());
            shell.status = ExitStatus::bad_input;
        } catch (const std::system_error& error) {
            shell.console.message(error.what());
            shell.status = ExitStatus::bad_input;
        } catch (const LimitError& error) {
            shell.console.message(error.what());
            shell.status = ExitStatus::limit_reached;
        }
    }
}

commands::HexFiles files_of(const Arguments& given, Shell& shell) {
    commands::HexFiles files;
    for_each_file(given, shell, [&](const commands::Input& input) { files.add(input); });
    if (files.problems.empty() && shell.status == ExitStatus::answered) {
        throw InputError{"none of the files is a problem"};
    }
    const std::string missing = files.missing_problems();
    if (!missing.empty() && !files.problems.empty()) shell.console.message(missing);
    return files;
}

void run_play(const Arguments& given, Shell& shell) {
    commands::PlayRequest request{{}, phrases_of(given, shell), given.tag, given.seed.value_or(0), given.width};
    const commands::Context context = shell.context(Folder::data_if_any);
    commands::HexFiles files;
    for_each_file(given, shell, [&](const commands::Input& input) {
        commands::add_playable(input, files, request.phrases, context.budget);
    });
    request.problems = std::move(files.problems);
    const auto deliver = [&](std::span<const commands::ScoredProblem> problems) {
        commands::write_submission(problems, [&](std::string_view text) { shell.console.print(text); });
        for (const commands::ScoredProblem& problem : problems) {
            for (const commands::ScoredGame& game : problem.games) {
                if (given.each_game) shell.console.print(text_of(game) + "\n");
                if (!given.verbose) continue;
                until_stopped(
                    [&] { show_replay(*problem.problem, *game.solution, request.phrases, {.as_log = true}, shell); });
            }
        }
    };
    commands::hex_play(request, deliver, context);
    if (shell.was_stopped()) shell.status = ExitStatus::interrupted;
}

void print_scores(const commands::ScoredProblem& problem, bool each_game, Shell& shell) {
    for (const commands::ScoredGame& game : problem.games) {
        if (each_game) {
            shell.console.print(text_of(game) + "\n");
        } else if (game.verdict.fault) {
            shell.console.message(text_of(game));
        }
    }
    shell.console.print(fmt::format("{}: {}\n", problem.problem->id, problem.score));
}

void run_score(const Arguments& given, Shell& shell) {
    const hex::Phrases phrases = phrases_of(given, shell);
    const commands::HexFiles files = files_of(given, shell);
    if (!files.has_solution_file) {
        if (shell.status != ExitStatus::answered) return;
        throw InputError{"none of the files is a list of solutions"};
    }
    std::vector<commands::ScoredGame> games;
    for (auto& problem : commands::hex_score(files.problems, files.solutions, phrases, shell.context(Folder::none))) {
        if (!shell.options.json) print_scores(problem, given.each_game, shell);
        std::ranges::move(problem.games, std::back_inserter(games));
    }
    if (!shell.options.json) return;
    std::ranges::sort(games, {}, &commands::ScoredGame::solution);
    for (const commands::ScoredGame& game : games) shell.console.print(commands::json_of(game) + "\n");
}

void show_games(const commands::HexFiles& files, const Arguments& given, Shell& shell) {
    const hex::Phrases phrases = phrases_of(given, shell);
    const ReplayOptions options{given.first.value_or(1), given.last.value_or(largest_count), given.each_command};
    if (options.first_unit > options.last_unit) throw InputError{"--from is after --to"};
    if (shell.options.json) throw InputError{"a replay has no JSON form (see `unvex hex score --json`)"};
    bool has_shown = false;
    for (const hex::Solution& solution : files.solutions) {
        const auto problem = std::ranges::find(files.problems, solution.problem, &hex::Problem::id);
        if (problem == files.problems.end() || (given.seed && !std::cmp_equal(solution.seed, *given.seed))) continue;
        if (!show_replay(*problem, solution, phrases, options, shell)) return;
        has_shown = true;
    }
    if (!has_shown && shell.status == ExitStatus::answered) {
        throw InputError{"no solution is for that problem and seed"};
    }
}

void run_show(const Arguments& given, Shell& shell) {
    const commands::HexFiles files = files_of(given, shell);
    if (files.has_solution_file) return show_games(files, given, shell);
    for (const hex::Problem& problem : files.problems) {
        const char* gap = &problem == files.problems.data() ? "" : "\n";
        shell.console.print(shell.options.json ? hex::written(problem) + "\n"
                                               : gap + drawing_of(problem, output_style()));
    }
}

void run_merge(const Arguments& given, Shell& shell) {
    const hex::Phrases phrases = phrases_of(given, shell);
    const commands::HexFiles files = files_of(given, shell);
    if (files.problems.empty()) return;
    if (!files.missing_problems().empty()) shell.status = ExitStatus::bad_input;
    if (phrases.empty()) shell.console.message("no phrases were given, so the games are compared by their moves alone");
    const bool stored = given.stored || !files.has_solution_file;
    std::vector<hex::Solution> best =
        commands::hex_merge(files, phrases, stored, shell.context(stored ? Folder::data : Folder::none));
    commands::ScoredProblem all{nullptr};
    for (hex::Solution& solution : best) {
        if (given.tag) solution.tag = given.tag;
        all.games.push_back({&solution, {}});
    }
    commands::write_submission({&all, 1}, [&](std::string_view text) { shell.console.print(text); });
}

void run_history(const Arguments& given, Shell& shell) {
    const commands::Context context = shell.context(Folder::data);
    const auto print = [&](const auto& result) {
        shell.console.print(shell.options.json ? commands::json_of(result) + "\n" : text_of(result));
    };
    const auto run = [&](std::uint64_t id) { return commands::hex_run(static_cast<std::int64_t>(id), context); };
    if (given.first && given.last) return print(commands::compared(run(*given.first), run(*given.last)));
    if (given.first) return print(run(*given.first));
    const std::vector<storage::Run> runs = commands::latest_hex_runs(given.width.value_or(usual_runs_listed), context);
    if (!shell.options.json) return shell.console.print(text_of(runs));
    std::ranges::for_each(runs, print);
}

}  // namespace

void add_hex_verbs(CLI::App& family, Shell& shell) {
    const auto given = std::make_shared<Arguments>();
    const auto add = [&](const std::string& name, const std::string& summary, const std::string& example,
                         void (*run)(const Arguments&, Shell&), const LimitAliases& aliases = {}) -> CLI::App& {
        return add_verb(family, name, summary, example, shell, [given, &shell, run] { run(*given, shell); }, aliases);
    };
    const auto add_inputs = [&](CLI::App& verb, const std::string& flags, const std::string& help) -> CLI::App& {
        const auto add_list = [&](const std::string& name, auto& list, const char* kind, const std::string& meaning) {
            verb.add_option(name, list, meaning)->type_name(kind)->allow_extra_args(false);
        };
        verb.add_option("FILE", given->more_files, help);
        add_list(flags, given->files, "FILE", "The same");
        add_list("-p", given->phrases, "PHRASE", "A phrase of power. None is built in");
        add_list("--phrases", given->phrase_files, "FILE", "More of them, one a line");
        return verb;
    };

    CLI::App& play =
        add_inputs(add("play", "Play every seed of some problems, and print the contest's list of solutions",
                       "unvex hex play -f examples/hive.json -t 1 -p 'ei!' --score", run_play,
                       {.threads = "-c,", .time = "-t,", .memory = "-m,"}),
                   "-f", "A problem");
    play.add_option("--tag", given->tag, "The tag of each solution");
    play.add_flag("--score", given->each_game, "After the list, print each game's score");
    play.add_flag("--verbose", given->verbose, "Draw each lock of each game on standard error");
    add_number(play, "--width", given->width, largest_count,
               "Search with a beam this wide, which repeats exactly, and stop");
    add_seed(play, given->seed, "0");
    play.get_option("--json")->description("Changes nothing: the output is always the contest's JSON");

    add_inputs(
        add("score", "Judge solutions",
            "unvex hex score examples/hive.json examples/hive-games.json --phrases examples/phrases.txt", run_score),
        "-f,-s", "A problem, or a list of solutions")
        .add_flag("--split", given->each_game, "Also print each game's score, and why it stopped");

    CLI::App& show =
        add_inputs(add("show", "Draw problems, or step through games of them",
                       "unvex hex show examples/hive.json examples/hive-games.json --seed 7 --to 2", run_show),
                   "-f,-s", "A problem, or a list of solutions");
    add_seed(show, given->seed, "all");
    show.get_option("--seed")->description("Only the game of this seed");
    add_number(show, "--from", given->first, largest_count, "The first unit to draw, counted from 1");
    add_number(show, "--to", given->last, largest_count, "The last unit to draw");
    show.add_flag("--each-command", given->each_command, "Draw every move, and not only the locks");

    CLI::App& merge =
        add_inputs(add("merge", "One submission with the best game for each seed",
                       "unvex hex merge examples/hive.json examples/hive-games.json --stored -p 'ei!'", run_merge),
                   "-f,-s", "A problem, or a list of solutions");
    merge.add_flag("--stored", given->stored,
                   "Also the games of past runs, which is the default if no file has solutions");
    merge.add_option("--tag", given->tag, "Replace the tags with this");

    CLI::App& history = add("history", "List past runs of `play`, show one, or show what changed between two",
                            "unvex hex history", run_history);
    add_number(history, "RUN", given->first, largest_count, "The number of a run");
    add_number(history, "LATER", given->last, largest_count, "Another to compare it with");
    add_number(history, "--last", given->width, largest_count, "How many to list (default 20)");
}

}  // namespace unvex::cli
