#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include <unvex/cli/slither_text.hpp>
#include <unvex/cli/verbs.hpp>
#include <unvex/commands/slither_json.hpp>
#include <unvex/slither/formats/names.hpp>
#include <unvex/slither/formats/one_line.hpp>
#include <unvex/slither/solve.hpp>

namespace unvex::cli {
namespace {

using slither::Entry;

constexpr std::string_view small_puzzle = "5x5t0:a3a3a22c12a32c11a3c";
constexpr std::string_view loose_puzzle = "3x3t0:3c2d";

// The arguments of all the verbs, of which one runs.
struct Arguments {
    std::vector<std::string> files;
    std::optional<std::string> solution;
    std::optional<std::string> size;
    std::optional<std::uint64_t> limit;
    std::optional<std::uint64_t> count;
    std::optional<std::uint64_t> seed;
    std::optional<slither::Difficulty> difficulty;
    std::optional<slither::Symmetry> symmetry;
    std::optional<slither::Format> format;
};

// One run of a verb.
struct Call {
    const Arguments& arguments;
    Shell& shell;
    commands::Context context = shell.context(Folder::none);

    // A link may stand in place of a file.
    [[nodiscard]] commands::Puzzles puzzles() const {
        if (std::ranges::count(arguments.files, "-") + (arguments.solution == "-" ? 1 : 0) > 1) {
            throw InputError{"standard input can be read only once"};
        }
        commands::Puzzles read{.inputs = {}, .task_size = arguments.size};
        for (const std::string& file : arguments.files) {
            std::error_code ignored;
            const bool is_link = (slither::is_url(file) || slither::is_loopy_id(file)) &&
                                 file.find_first_of("?:") != std::string::npos &&
                                 !std::filesystem::exists(file, ignored);
            read.inputs.push_back(is_link ? commands::Input{"puzzle", file} : shell.read(file));
        }
        if (arguments.solution) read.solution = shell.read(*arguments.solution);
        return read;
    }

    // text_of(SlitherText, answer) is for people.
    template <typename Answer, typename TextOf>
    [[nodiscard]] commands::PuzzleSink<Answer> sink(TextOf text_of) const {
        return {.answer =
                    [this, text_of](const Entry& entry, const Answer& answer, std::size_t position) {
                        shell.console.print(shell.options.json ? commands::json_of(entry, answer) + "\n"
                                                               : text_of(SlitherText{entry, position}, entry, answer));
                        note(entry, answer);
                    },
                .failure =
                    [this](const commands::Failure& failure) {
                        shell.console.message(failure.message);
                        raise(failure.cause == commands::Failure::Cause::limit ? ExitStatus::limit_reached
                                                                               : ExitStatus::bad_input);
                    }};
    }

    template <typename Answer>
    [[nodiscard]] commands::PuzzleSink<Answer> sink() const {
        return sink<Answer>(
            [](const SlitherText& text, const Entry&, const Answer& answer) { return text.of(answer); });
    }

    void raise(ExitStatus status) const { shell.status = std::max(shell.status, status); }

    void note(const Entry& /*entry*/, const auto& /*answer*/) const {}

    void note(const Entry& /*entry*/, const commands::VerifyAnswer& answer) const {
        if (answer.verdict == commands::VerifyAnswer::Verdict::wrong) raise(ExitStatus::check_failed);
    }

    void note(const Entry& entry, const commands::HintAnswer& answer) const { note(entry, answer.check); }

    void note(const Entry& entry, const commands::MinimizeAnswer& answer) const {
        if (!answer.minimal) {
            shell.console.message(entry.name + ": best-found: it has one solution, but may have more clues to spare");
        }
        if (shell.was_stopped()) raise(ExitStatus::interrupted);
    }
};

class Verbs {
public:
    Verbs(CLI::App& family, Shell& shell) : family_{family}, shell_{shell} {}

    void add_solving();
    void add_setting();
    void add_checking();

private:
    using Run = void (*)(const Call&);

    CLI::App& add(const std::string& name, const std::string& summary, std::string_view example, Run run) {
        return add_verb(family_, name, summary, fmt::format("unvex slither {} {}", name, example), shell_,
                        [arguments = arguments_, &shell = shell_, run] { run(Call{*arguments, shell}); });
    }

    CLI::App& add_reader(const std::string& name, const std::string& summary, std::string_view example, Run run) {
        CLI::App& verb = add(name, summary, example, run);
        verb.add_option("FILE", arguments_->files, "Puzzles in any format: files, links, or - for standard input")
            ->required();
        verb.add_option("--size", arguments_->size, "Read puzzle-loop.com tasks, of this many rows and columns")
            ->type_name("RxC");
        return verb;
    }

    CLI::App& add_marks_reader(const std::string& name, const std::string& summary, std::string_view example, Run run) {
        CLI::App& verb = add_reader(name, summary, example, run);
        verb.get_option("FILE")->expected(1)->allow_extra_args(false);
        verb.add_option("SOLUTION", arguments_->solution, "A solution, whole or in part, unless FILE has it");
        return verb;
    }

    void add_shape_options(CLI::App& verb, const std::string& difficulty_help) {
        add_choice(verb, "--difficulty", arguments_->difficulty, slither::difficulty_names, difficulty_help);
        add_choice(verb, "--symmetry", arguments_->symmetry, slither::symmetry_names,
                   "Of the places of the clues (default none)");
        add_choice(verb, "--format", arguments_->format, slither::format_names,
                   "Default: a drawing on a terminal, else a list");
    }

    CLI::App& family_;
    Shell& shell_;
    std::shared_ptr<Arguments> arguments_ = std::make_shared<Arguments>();
};

void Verbs::add_solving() {
    CLI::App& count = add_reader("count", "The number of solutions", loose_puzzle, [](const Call& call) {
        commands::slither_count(call.puzzles(), call.arguments.limit, call.sink<commands::CountAnswer>(), call.context);
    });
    add_number(count, "--cap", arguments_->limit, slither::largest_cap,
               "Count no further than this, which also works on wide boards");

    add_reader("solve", "A solution, and whether it is the only one", small_puzzle, [](const Call& call) {
        commands::slither_solve(call.puzzles(), call.sink<commands::SolveAnswer>(), call.context);
    });

    CLI::App& list =
        add_reader("list", "Every solution", fmt::format("{} --limit 3", loose_puzzle), [](const Call& call) {
            commands::slither_list(call.puzzles(), call.arguments.limit, call.sink<commands::OneSolution>(),
                                   call.context);
        });
    add_number(list, "--limit", arguments_->limit, slither::largest_cap, "Stop after this many for each puzzle");

    CLI::App& sample = add_reader("sample", "Random solutions, all equally likely",
                                  fmt::format("{} --count 2", loose_puzzle), [](const Call& call) {
                                      commands::slither_sample(call.puzzles(), call.arguments.count.value_or(1),
                                                               seed_or_random(call.arguments.seed),
                                                               call.sink<commands::OneSolution>(), call.context);
                                  });
    add_number(sample, "--count", arguments_->count, slither::largest_cap, "Draws for each puzzle (default 1)");
    add_seed(sample, arguments_->seed, "new each time");
}

void Verbs::add_setting() {
    CLI::App& generate =
        add("generate", "New puzzles with one solution", "--size 7x7 --difficulty hard", [](const Call& call) {
            const Arguments& given = call.arguments;
            commands::GenerateRequest request{
                .size = given.size.value_or(""), .count = given.count.value_or(1), .seed = seed_or_random(given.seed)};
            request.difficulty = given.difficulty.value_or(request.difficulty);
            request.symmetry = given.symmetry.value_or(request.symmetry);
            const auto text_of = [&](const SlitherText& text, const Entry& entry, const auto&) {
                return text.of(entry.puzzle, given.format);
            };
            commands::slither_generate(request, call.sink<commands::GenerateAnswer>(text_of), call.context);
        });
    generate.add_option("--size", arguments_->size, "Rows and columns")->type_name("RxC")->required();
    add_shape_options(generate, "The deductions that it needs (default normal)");
    add_number(generate, "--count", arguments_->count, slither::largest_cap, "How many (default 1)");
    add_seed(generate, arguments_->seed, "new each time");

    CLI::App& minimize =
        add_reader("minimize", "The same puzzle without its redundant clues", small_puzzle, [](const Call& call) {
            const Arguments& given = call.arguments;
            const commands::MinimizeSettings settings{
                given.difficulty, given.symmetry.value_or(slither::Symmetry::none), given.seed.value_or(0)};
            const auto text_of = [&](const SlitherText& text, const Entry&, const auto& answer) {
                return text.of(answer.puzzle, given.format);
            };
            commands::slither_minimize(call.puzzles(), settings, call.sink<commands::MinimizeAnswer>(text_of),
                                       call.context);
        });
    add_shape_options(minimize, "Keep it solvable by these deductions");
    add_seed(minimize, arguments_->seed, "0");

    add_reader("ambiguity", "Two solutions, the edges that all share, and clues that leave one", loose_puzzle,
               [](const Call& call) {
                   commands::slither_ambiguity(call.puzzles(), call.sink<commands::AmbiguityAnswer>(), call.context);
               });

    CLI::App& convert = add_reader(
        "convert", "Puzzles in another format", fmt::format("{} --to url", loose_puzzle), [](const Call& call) {
            const slither::Format format = call.arguments.format.value_or(slither::Format::list);
            const auto text_of = [&](const SlitherText& text, const Entry&, const auto& answer) {
                return text.heading(format) + answer.text;
            };
            commands::slither_convert(call.puzzles(), format, call.sink<commands::ConvertAnswer>(text_of),
                                      call.context);
        });
    add_choice(convert, "--to,--format", arguments_->format, slither::format_names, "Default: list");
}

void Verbs::add_checking() {
    add_reader("rate", "The deductions that a person needs", small_puzzle, [](const Call& call) {
        commands::slither_rate(call.puzzles(), call.sink<commands::RateAnswer>(), call.context);
    });

    CLI::App& hint =
        add_marks_reader("hint", "The next deduction, with its reason", small_puzzle, [](const Call& call) {
            commands::slither_hint(call.puzzles(), call.arguments.count.value_or(1), call.sink<commands::HintAnswer>(),
                                   call.context);
        });
    add_number(hint, "--steps", arguments_->count, slither::largest_cap, "How many deductions (default 1)");

    add_marks_reader("verify", "Check a solution, finished or not",
                     fmt::format("{} - <<END\n100 100 110\nEND", loose_puzzle), [](const Call& call) {
                         commands::slither_verify(call.puzzles(), call.sink<commands::VerifyAnswer>(), call.context);
                     });
}

}  // namespace

void add_slither_verbs(CLI::App& family, Shell& shell) {
    Verbs verbs{family, shell};
    verbs.add_solving();
    verbs.add_setting();
    verbs.add_checking();
    add_p145_verbs(family, shell);
}

}  // namespace unvex::cli
