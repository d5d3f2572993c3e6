#include <algorithm>

#include <unvex/commands/slither_json.hpp>
#include <unvex/slither/formats/names.hpp>
#include <unvex/slither/formats/one_line.hpp>
#include <unvex/slither/solve.hpp>
#include <unvex/verbs/slither_pictures.hpp>
#include <unvex/verbs/slither_text.hpp>
#include <unvex/verbs/verbs.hpp>

namespace unvex::verbs {
namespace {

using slither::Entry;

// The arguments of all the verbs, of which one runs.
struct Arguments {
    std::vector<Source> files;
    std::optional<Source> solution;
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
    Caller& caller;
    commands::Context context = caller.context(Folder::none);

    // A link may stand in place of a file.
    [[nodiscard]] commands::Puzzles puzzles() const {
        if (std::ranges::count(arguments.files, "-", &Source::name) +
                (arguments.solution && arguments.solution->name == "-" ? 1 : 0) >
            1) {
            throw InputError{"standard input can be read only once"};
        }
        commands::Puzzles read{.inputs = {}, .task_size = arguments.size};
        for (const Source& file : arguments.files) {
            const bool is_link = !file.contents && (slither::is_url(file.name) || slither::is_loopy_id(file.name)) &&
                                 file.name.find_first_of("?:") != std::string::npos &&
                                 !caller.desk().has_file(file.name);
            read.inputs.push_back(is_link ? commands::Input{"puzzle", file.name} : caller.read(file));
        }
        if (arguments.solution) read.solution = caller.read(*arguments.solution);
        return read;
    }

    // text_of(SlitherText, answer) is for people.
    template <typename Answer, typename TextOf>
    [[nodiscard]] commands::PuzzleSink<Answer> sink(TextOf text_of) const {
        return {.answer =
                    [this, text_of](const Entry& entry, const Answer& answer, std::size_t position) {
                        caller.print(caller.options.json ? commands::json_of(entry, answer) + "\n"
                                                         : text_of(SlitherText{entry, position}, entry, answer));
                        note(entry, answer);
                        if (caller.sheet) draw(entry, answer, *caller.sheet);
                    },
                .failure =
                    [this](const commands::Failure& failure) {
                        const bool is_limit = failure.cause == commands::Failure::Cause::limit;
                        caller.complain(is_limit ? ExitStatus::limit_reached : ExitStatus::bad_input, failure.message);
                    }};
    }

    template <typename Answer>
    [[nodiscard]] commands::PuzzleSink<Answer> sink() const {
        return sink<Answer>(
            [](const SlitherText& text, const Entry&, const Answer& answer) { return text.of(answer); });
    }

    void raise(ExitStatus status) const { caller.status = std::max(caller.status, status); }

    void note(const Entry& /*entry*/, const auto& /*answer*/) const {}

    void note(const Entry& /*entry*/, const commands::VerifyAnswer& answer) const {
        if (answer.verdict == commands::VerifyAnswer::Verdict::wrong) raise(ExitStatus::check_failed);
    }

    void note(const Entry& entry, const commands::HintAnswer& answer) const { note(entry, answer.check); }

    void note(const Entry& entry, const commands::MinimizeAnswer& answer) const {
        if (!answer.minimal) {
            caller.message(entry.name + ": best-found: it has one solution, but may have more clues to spare");
        }
    }
};

void run_count(const Arguments& given, Caller& caller) {
    const Call call{given, caller};
    commands::slither_count(call.puzzles(), given.limit, call.sink<commands::CountAnswer>(), call.context);
}

void run_solve(const Arguments& given, Caller& caller) {
    const Call call{given, caller};
    commands::slither_solve(call.puzzles(), call.sink<commands::SolveAnswer>(), call.context);
}

void run_list(const Arguments& given, Caller& caller) {
    const Call call{given, caller};
    commands::slither_list(call.puzzles(), given.limit, call.sink<commands::OneSolution>(), call.context);
}

void run_sample(const Arguments& given, Caller& caller) {
    const Call call{given, caller};
    commands::slither_sample(call.puzzles(), given.count.value_or(1), seed_or_random(given.seed),
                             call.sink<commands::OneSolution>(), call.context);
}

void run_generate(const Arguments& given, Caller& caller) {
    const Call call{given, caller};
    commands::GenerateRequest request{
        .size = given.size.value_or(""), .count = given.count.value_or(1), .seed = seed_or_random(given.seed)};
    request.difficulty = given.difficulty.value_or(request.difficulty);
    request.symmetry = given.symmetry.value_or(request.symmetry);
    const auto text_of = [&](const SlitherText& text, const Entry& entry, const auto&) {
        return text.of(entry.puzzle, given.format);
    };
    commands::slither_generate(request, call.sink<commands::GenerateAnswer>(text_of), call.context);
}

void run_minimize(const Arguments& given, Caller& caller) {
    const Call call{given, caller};
    const commands::MinimizeSettings settings{given.difficulty, given.symmetry.value_or(slither::Symmetry::none),
                                              given.seed.value_or(0)};
    const auto text_of = [&](const SlitherText& text, const Entry&, const auto& answer) {
        return text.of(answer.puzzle, given.format);
    };
    commands::slither_minimize(call.puzzles(), settings, call.sink<commands::MinimizeAnswer>(text_of), call.context);
}

void run_ambiguity(const Arguments& given, Caller& caller) {
    const Call call{given, caller};
    commands::slither_ambiguity(call.puzzles(), call.sink<commands::AmbiguityAnswer>(), call.context);
}

void run_convert(const Arguments& given, Caller& caller) {
    const Call call{given, caller};
    const slither::Format format = given.format.value_or(slither::Format::list);
    const auto text_of = [&](const SlitherText& text, const Entry&, const auto& answer) {
        return text.heading(format) + answer.text;
    };
    commands::slither_convert(call.puzzles(), format, call.sink<commands::ConvertAnswer>(text_of), call.context);
}

void run_rate(const Arguments& given, Caller& caller) {
    const Call call{given, caller};
    commands::slither_rate(call.puzzles(), call.sink<commands::RateAnswer>(), call.context);
}

void run_hint(const Arguments& given, Caller& caller) {
    const Call call{given, caller};
    commands::slither_hint(call.puzzles(), given.count.value_or(1), call.sink<commands::HintAnswer>(), call.context);
}

void run_verify(const Arguments& given, Caller& caller) {
    const Call call{given, caller};
    commands::slither_verify(call.puzzles(), call.sink<commands::VerifyAnswer>(), call.context);
}

void declare_puzzles(Form& form, Arguments& given) {
    form.input("FILE", "", given.files, "Puzzles in any format: files, links, or - for standard input")
        .called("puzzles")
        .required();
    form.text("--size", "RxC", given.size, "Read puzzle-loop.com tasks, of this many rows and columns");
    form.has_picture = true;
}

void declare_marks(Form& form, Arguments& given) {
    declare_puzzles(form, given);
    form.options.front().is_list = false;
    form.input("SOLUTION", "", given.solution, "A solution, whole or in part, unless FILE has it");
}

void declare_shape(Form& form, Arguments& given, const std::string& difficulty_help) {
    form.choice("--difficulty", given.difficulty, slither::difficulty_names, difficulty_help);
    form.choice("--symmetry", given.symmetry, slither::symmetry_names, "Of the places of the clues (default none)");
    form.choice("--format", given.format, slither::format_names, "Default: a drawing on a terminal, else a list")
        .only_on_command_line();
}

void declare_count(Form& form, Arguments& given) {
    declare_puzzles(form, given);
    form.number("--cap", given.limit, slither::largest_cap,
                "Count no further than this, which also works on wide boards");
}

void declare_list(Form& form, Arguments& given) {
    declare_puzzles(form, given);
    form.number("--limit", given.limit, slither::largest_cap, "Stop after this many for each puzzle");
}

void declare_sample(Form& form, Arguments& given) {
    declare_puzzles(form, given);
    form.number("--count", given.count, slither::largest_cap, "Draws for each puzzle (default 1)");
    form.seed(given.seed, "new each time");
}

void declare_generate(Form& form, Arguments& given) {
    form.text("--size", "RxC", given.size, "Rows and columns").required();
    declare_shape(form, given, "The deductions that it needs (default normal)");
    form.number("--count", given.count, slither::largest_cap, "How many (default 1)");
    form.seed(given.seed, "new each time");
    form.has_picture = true;
}

void declare_minimize(Form& form, Arguments& given) {
    declare_puzzles(form, given);
    declare_shape(form, given, "Keep it solvable by these deductions");
    form.seed(given.seed, "0");
}

void declare_convert(Form& form, Arguments& given) {
    declare_puzzles(form, given);
    form.choice("--to,--format", given.format, slither::format_names, "Default: list");
}

void declare_hint(Form& form, Arguments& given) {
    declare_marks(form, given);
    form.number("--steps", given.count, slither::largest_cap, "How many deductions (default 1)");
}

}  // namespace

Verbs slither_verbs() {
    const std::string small = " 5x5t0:a3a3a22c12a32c11a3c";
    const std::string loose = " 3x3t0:3c2d";
    Verbs verbs{
        {"count", "The number of solutions", "unvex slither count" + loose, with(declare_count, run_count)},
        {"solve", "A solution, and whether it is the only one", "unvex slither solve" + small,
         with(declare_puzzles, run_solve)},
        {"list", "Every solution", "unvex slither list" + loose + " --limit 3", with(declare_list, run_list)},
        {"sample", "Random solutions, all equally likely", "unvex slither sample" + loose + " --count 2",
         with(declare_sample, run_sample)},
        {"generate", "New puzzles with one solution", "unvex slither generate --size 7x7 --difficulty hard",
         with(declare_generate, run_generate)},
        {"minimize", "The same puzzle without its redundant clues", "unvex slither minimize" + small,
         with(declare_minimize, run_minimize)},
        {"ambiguity", "Two solutions, the edges that all share, and clues that leave one",
         "unvex slither ambiguity" + loose, with(declare_puzzles, run_ambiguity)},
        {"convert", "Puzzles in another format", "unvex slither convert" + loose + " --to url",
         with(declare_convert, run_convert)},
        {"rate", "The deductions that a person needs", "unvex slither rate" + small, with(declare_puzzles, run_rate)},
        {"hint", "The next deduction, with its reason", "unvex slither hint" + small, with(declare_hint, run_hint)},
        {"verify", "Check a solution, finished or not", "echo 100 100 110 | unvex slither verify" + loose + " -",
         with(declare_marks, run_verify)}};
    std::ranges::move(slither_p145_verbs(), std::back_inserter(verbs));
    return verbs;
}

}  // namespace unvex::verbs
