#include <utility>

#include <fmt/core.h>

#include <unvex/commands/hex_json.hpp>
#include <unvex/commands/hex_merge.hpp>
#include <unvex/hex/formats.hpp>
#include <unvex/verbs/hex_pictures.hpp>
#include <unvex/verbs/hex_replay.hpp>
#include <unvex/verbs/hex_text.hpp>
#include <unvex/verbs/verbs.hpp>

namespace unvex::verbs {
namespace {

constexpr std::size_t longest_file = 256 * megabyte;
constexpr std::uint64_t largest_count = 1'000'000'000;
constexpr std::size_t usual_runs_listed = 20;

// The arguments of all the verbs, of which one runs.
struct Arguments {
    std::vector<Source> files;
    std::vector<std::string> phrases;
    std::vector<Source> phrase_files;
    std::optional<std::string> tag;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> width;
    std::optional<std::uint64_t> first;
    std::optional<std::uint64_t> last;
    std::optional<std::uint64_t> run;
    std::optional<std::uint64_t> later_run;
    std::optional<std::uint64_t> listed;
    bool each_game = false;
    bool each_command = false;
    bool verbose = false;
    bool stored = false;
};

hex::Phrases phrases_of(const Arguments& given, Caller& caller) {
    return commands::hex_phrases(caller.read_all(given.phrase_files), given.phrases);
}

// A bad file costs the others nothing.
void for_each_file(const Arguments& given, Caller& caller, const std::function<void(const commands::Input&)>& take) {
    if (given.files.empty()) throw InputError{"a problem file is required"};
    for (const Source& file : given.files) {
        caller.attempt([&] { take(caller.read_whatever_the_time(file, longest_file)); });
    }
}

commands::HexFiles files_of(const Arguments& given, Caller& caller) {
    commands::HexFiles files;
    for_each_file(given, caller, [&](const commands::Input& input) { files.add(input); });
    if (files.problems.empty() && caller.status == ExitStatus::answered) {
        throw InputError{"none of the files is a problem"};
    }
    const std::string missing = files.missing_problems();
    if (!missing.empty() && !files.problems.empty()) caller.message(missing);
    return files;
}

// The contest's list. A request is answered with a line for each solution.
void print_solutions(std::span<const commands::ScoredProblem> problems, Caller& caller) {
    if (caller.has_desk()) {
        return commands::write_submission(problems, [&](std::string_view text) { caller.print(text); });
    }
    for (const commands::ScoredProblem& problem : problems) {
        for (const commands::ScoredGame& game : problem.games) caller.print(hex::written(*game.solution) + "\n");
    }
}

void run_play(const Arguments& given, Caller& caller) {
    commands::PlayRequest request{{}, phrases_of(given, caller), given.tag, given.seed.value_or(0), given.width};
    const commands::Context context = caller.context(Folder::data_if_any);
    commands::HexFiles files;
    for_each_file(given, caller, [&](const commands::Input& input) {
        commands::add_playable(input, files, request.phrases, context);
    });
    request.problems = std::move(files.problems);
    const auto deliver = [&](std::span<const commands::ScoredProblem> problems) {
        print_solutions(problems, caller);
        for (const commands::ScoredProblem& problem : problems) {
            for (const commands::ScoredGame& game : problem.games) {
                if (given.each_game) caller.print(text_of(game) + "\n");
                // The time is spent, and a picture that was asked for is worth the moment.
                draw_game(*problem.problem, game, request.phrases, Budget{}, caller);
                if (!given.verbose) continue;
                until_stopped(
                    [&] { show_replay(*problem.problem, *game.solution, request.phrases, {.as_log = true}, caller); });
            }
        }
    };
    commands::hex_play(request, deliver, context);
}

void print_scores(const commands::ScoredProblem& problem, bool each_game, Caller& caller) {
    for (const commands::ScoredGame& game : problem.games) {
        if (each_game) {
            caller.print(text_of(game) + "\n");
        } else if (game.verdict.fault) {
            caller.message(text_of(game));
        }
    }
    caller.print(fmt::format("{}: {}\n", problem.problem->id, problem.score));
}

void run_score(const Arguments& given, Caller& caller) {
    const hex::Phrases phrases = phrases_of(given, caller);
    const commands::HexFiles files = files_of(given, caller);
    if (!files.has_solution_file) {
        if (caller.status != ExitStatus::answered) return;
        throw InputError{"none of the files is a list of solutions"};
    }
    if (phrases.empty() && caller.has_desk()) caller.message("no phrases were given, so only the moves score");
    std::vector<commands::ScoredGame> games;
    for (auto& problem : commands::hex_score(files.problems, files.solutions, phrases, caller.context(Folder::none))) {
        if (!caller.options.json) print_scores(problem, given.each_game, caller);
        for (const auto& game : problem.games) draw_game(*problem.problem, game, phrases, caller.budget(), caller);
        std::ranges::move(problem.games, std::back_inserter(games));
    }
    if (!caller.options.json) return;
    std::ranges::sort(games, {}, &commands::ScoredGame::solution);
    for (const commands::ScoredGame& game : games) caller.print(commands::json_of(game) + "\n");
}

void show_games(const commands::HexFiles& files, const Arguments& given, Caller& caller) {
    const hex::Phrases phrases = phrases_of(given, caller);
    const ReplayOptions options{given.first.value_or(1), given.last.value_or(largest_count), given.each_command};
    if (options.first_unit > options.last_unit) throw InputError{"--from is after --to"};
    const hex::PhraseCounter counter{phrases};
    bool has_shown = false;
    for (const hex::Solution& solution : files.solutions) {
        const auto problem = std::ranges::find(files.problems, solution.problem, &hex::Problem::id);
        if (problem == files.problems.end() || (given.seed && !std::cmp_equal(solution.seed, *given.seed))) continue;
        if (caller.sheet || caller.options.json) {
            const hex::Verdict verdict = hex::Judge{*problem, counter}.replay(solution.seed, solution.commands);
            const commands::ScoredGame game{&solution, verdict};
            caller.print((caller.options.json ? commands::json_of(game) : text_of(game)) + "\n");
            draw_game(*problem, game, phrases, caller.budget(), caller);
        } else if (!show_replay(*problem, solution, phrases, options, caller)) {
            return;
        }
        has_shown = true;
    }
    if (!has_shown && caller.status == ExitStatus::answered) {
        throw InputError{"no solution is for that problem and seed"};
    }
}

void run_show(const Arguments& given, Caller& caller) {
    const commands::HexFiles files = files_of(given, caller);
    if (files.has_solution_file) return show_games(files, given, caller);
    for (const hex::Problem& problem : files.problems) {
        const char* gap = &problem == files.problems.data() ? "" : "\n";
        caller.print(caller.options.json ? hex::written(problem) + "\n" : gap + drawing_of(problem, output_style()));
        draw_problem(problem, caller);
    }
}

void run_merge(const Arguments& given, Caller& caller) {
    const hex::Phrases phrases = phrases_of(given, caller);
    const commands::HexFiles files = files_of(given, caller);
    if (files.problems.empty()) return;
    if (!files.missing_problems().empty()) caller.status = ExitStatus::bad_input;
    if (phrases.empty()) caller.message("no phrases were given, so the games are compared by their moves alone");
    const bool stored = given.stored || !files.has_solution_file;
    std::vector<hex::Solution> best =
        commands::hex_merge(files, phrases, stored, caller.context(stored ? Folder::data : Folder::none));
    commands::ScoredProblem all{nullptr};
    for (hex::Solution& solution : best) {
        if (given.tag) solution.tag = given.tag;
        all.games.push_back({&solution, {}});
    }
    print_solutions({&all, 1}, caller);
}

void run_history(const Arguments& given, Caller& caller) {
    const commands::Context context = caller.context(Folder::data);
    const auto print = [&](const auto& result) {
        caller.print(caller.options.json ? commands::json_of(result) + "\n" : text_of(result));
    };
    const auto run = [&](std::uint64_t id) { return commands::hex_run(static_cast<std::int64_t>(id), context); };
    if (given.run && given.later_run) return print(commands::compared(run(*given.run), run(*given.later_run)));
    if (given.run) return print(run(*given.run));
    const std::vector<storage::Run> runs = commands::latest_hex_runs(given.listed.value_or(usual_runs_listed), context);
    if (!caller.options.json) return caller.print(text_of(runs));
    std::ranges::for_each(runs, print);
}

void declare_inputs(Form& form, Arguments& given, const std::string& flags, const std::string& help) {
    form.input(flags, "FILE", given.files, help).called("files");
    form.input("FILE", "", given.files, "The same as -f").only_on_command_line();
    form.text("-p", "PHRASE", given.phrases, "A phrase of power. None is built in").called("phrase");
    form.input("--phrases", "FILE", given.phrase_files, "More of them, one a line");
}

void declare_games(Form& form, Arguments& given) {
    declare_inputs(form, given, "-f,-s", "A problem, or a list of solutions");
}

void declare_play(Form& form, Arguments& given) {
    declare_inputs(form, given, "-f", "A problem");
    form.text("--tag", "TEXT", given.tag, "The tag of each solution");
    form.flag("--score", given.each_game, "After the list, print each game's score").only_on_command_line();
    form.flag("--verbose", given.verbose, "Draw each lock of each game on standard error").only_on_command_line();
    form.number("--width", given.width, largest_count, "Search with a beam this wide, which repeats exactly, and stop");
    form.seed(given.seed, "0");
    form.threads.names = "-c,--threads";
    form.time = {"-t,--time", "For the whole run, with all its problems (default: by their size)"};
    form.memory = {"-m,--memory", "For the whole process"};
    form.has_picture = true;
}

void declare_score(Form& form, Arguments& given) {
    declare_games(form, given);
    form.flag("--split", given.each_game, "Also print each game's score, and why it stopped").only_on_command_line();
    form.has_picture = true;
}

void declare_show(Form& form, Arguments& given) {
    declare_games(form, given);
    form.seed(given.seed, "all").help = "Only the game of this seed";
    form.number("--from", given.first, largest_count, "The first unit to draw as text, counted from 1")
        .only_on_command_line();
    form.number("--to", given.last, largest_count, "The last unit to draw as text").only_on_command_line();
    form.flag("--each-command", given.each_command, "Draw every move, and not only the locks").only_on_command_line();
    form.has_picture = true;
}

void declare_merge(Form& form, Arguments& given) {
    declare_games(form, given);
    form.flag("--stored", given.stored, "Also the games of past runs, which is the default if no file has solutions");
    form.text("--tag", "TEXT", given.tag, "Replace the tags with this");
}

void declare_history(Form& form, Arguments& given) {
    form.number("RUN", given.run, largest_count, "The number of a run");
    form.number("LATER", given.later_run, largest_count, "Another to compare it with");
    form.number("--last", given.listed, largest_count, "How many to list (default 20)");
}

}  // namespace

Verbs hex_verbs() {
    const std::string games = " examples/hive.json examples/hive-games.json ";
    return {{"play", "Play every seed of some problems, and print the contest's list of solutions",
             "unvex hex play -f examples/hive.json -t 1 -p 'ei!' --score", with(declare_play, run_play)},
            {"score", "Judge solutions", "unvex hex score" + games + "--phrases examples/phrases.txt",
             with(declare_score, run_score)},
            {"show", "Draw problems, or step through games of them", "unvex hex show" + games + "--seed 7 --to 2",
             with(declare_show, run_show)},
            {"merge", "One submission with the best game for each seed",
             "unvex hex merge" + games + "--stored -p 'ei!'", with(declare_merge, run_merge)},
            {"history", "List past runs of `play`, show one, or show what changed between two", "unvex hex history",
             with(declare_history, run_history)}};
}

}  // namespace unvex::verbs
