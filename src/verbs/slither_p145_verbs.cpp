#include <system_error>

#include <fmt/core.h>

#include <unvex/commands/slither_json.hpp>
#include <unvex/slither/picture.hpp>
#include <unvex/verbs/verbs.hpp>

namespace unvex::verbs {
namespace {

namespace p145 = slither::p145;

// The arguments of both verbs, of which one runs.
struct Arguments {
    Source input;
    Source output;
    Source answer;
    std::optional<p145::Scoring> scoring;
    std::optional<p145::Mode> mode;
    std::optional<std::uint64_t> moves;
    std::optional<std::uint64_t> seed;
};

// The contents are empty if they are not wanted, or too long to be right.
p145::File file_of(const Source& source, bool wanted, Caller& caller) {
    p145::File file{source.name, std::nullopt};
    try {
        static_cast<void>(caller.open(source));
        file.contents.emplace();
        if (wanted) file.contents = caller.read(source).text;
    } catch (const InputError&) {
        return file;
    } catch (const std::system_error&) {
        return {source.name, std::nullopt};
    }
    return file;
}

void declare_check(Form& form, Arguments& given) {
    form.input("IN", "", given.input, "The input, with the mode").required();
    form.input("OUT", "", given.output, "The contestant's output").required();
    form.input("ANS", "", given.answer, "The judge's answer, which only has to exist").required();
    form.choice("--scoring", given.scoring, std::array<std::string_view, 2>{"default", "log"},
                "The formula for a unique solution");
}

void run_check(const Arguments& given, Caller& caller) {
    const p145::Verdict verdict = p145::judge(file_of(given.input, true, caller), file_of(given.output, true, caller),
                                              file_of(given.answer, false, caller),
                                              given.scoring.value_or(p145::Scoring::linear), caller.budget());
    if (caller.has_desk()) caller.desk().say(verdict.line + "\n");
    if (caller.options.json) caller.print(commands::json_of(verdict) + "\n");
    caller.status = static_cast<ExitStatus>(verdict.status);
}

void declare_design(Form& form, Arguments& given) {
    form.choice("--mode", given.mode, std::array<std::string_view, 2>{"0", "1"}, "Mode 1 allows no zeros").required();
    form.number("--moves", given.moves, std::uint64_t{1} << 50,
                "Stop each thread once it has a board and this many moves, which repeats exactly");
    form.seed(given.seed, "new each time");
    form.has_picture = true;
}

void run_design(const Arguments& given, Caller& caller) {
    const p145::DesignOptions options{
        .mode = given.mode.value_or(p145::Mode::with_zeros), .seed = seed_or_random(given.seed), .moves = given.moves};
    const commands::DesignAnswer answer = commands::slither_design145(options, caller.context(Folder::none));
    caller.print(caller.options.json ? commands::json_of(answer) + "\n" : p145::output_of(answer.board));
    const std::string finding = fmt::format("{} ones and one solution, score {:.2f}, best-found with seed {}",
                                            answer.verdict.ones, answer.verdict.score, options.seed);
    caller.message(finding);
    caller.draw([&] { return picture::Figure{slither::picture_of(answer.board, {}), finding}; });
}

}  // namespace

Verbs slither_p145_verbs() {
    return {{"check145", "The checker of Frontier-CS problem 145. It exits with 7 when it gives points",
             "echo 0 > in; unvex slither design145 --mode 0 --moves 5000 > out; unvex slither check145 in out in",
             with(declare_check, run_check)},
            {"design145", "A board for problem 145: the best that it finds in --time (default 10)",
             "unvex slither design145 --mode 1 --moves 20000", with(declare_design, run_design)}};
}

}  // namespace unvex::verbs
