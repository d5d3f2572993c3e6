#include <memory>

#include <unvex/cli/pc_known_text.hpp>
#include <unvex/cli/pc_options.hpp>
#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/formats/path_csv.hpp>

namespace unvex::cli {
namespace {

enum class Format : std::uint8_t { text, csv };

constexpr std::array<std::string_view, 2> format_names{"text", "csv"};
constexpr std::array<std::string_view, 3> exclude_names{"none", "holes", "strict-holes"};
constexpr std::array<std::string_view, 6> form_names{"text", "fumen", "link", "hash", "glued", "unglued"};

// The arguments of all the verbs, of which one runs.
struct Arguments : SituationOptions {
    std::vector<std::string> fields;
    std::vector<std::string> more_fields;
    std::optional<std::size_t> depth;
    std::optional<std::size_t> failing;
    std::optional<Format> format;
    std::optional<pc::CsvKey> key;
    std::optional<std::string> out;
    std::optional<bool> glued;
    bool only_minimal = false;
    commands::SavesRequest saves;
    std::optional<std::uint64_t> last_bag;
    commands::CoverRequest cover;
    std::optional<std::size_t> most_soft_drops;
    std::optional<std::size_t> most_clears;
    std::optional<bool> mirrors;
    std::optional<bool> priority;
    commands::SetupRequest setup;
    std::optional<commands::SetupRequest::Exclude> exclude;
    std::optional<commands::FumenRequest::Form> form;
    bool joins = false;

    [[nodiscard]] bool wants_csv() const {
        return format ? format == Format::csv : key || out.value_or("").ends_with(".csv");
    }

    [[nodiscard]] commands::Extent extent() const {
        const commands::Extent usual;
        return {static_cast<unsigned>(depth.value_or(usual.first_pieces)), failing.value_or(usual.failing),
                glued.value_or(false)};
    }

    [[nodiscard]] std::vector<commands::Input> field_inputs(const Shell& shell) const {
        std::vector<commands::Input> inputs;
        for (const auto* list : {&fields, &more_fields}) {
            for (const std::string& argument : *list) inputs.push_back(field_input(argument, shell));
        }
        if (inputs.empty()) throw InputError{"give a fumen, a hash, a drawing, or a file with one"};
        return inputs;
    }

    [[nodiscard]] commands::SavesRequest saves_request(const Shell& shell) const {
        return {situation(shell), saves.wishes, last_bag};
    }
};

template <typename Answer>
std::string report_of(const Answer& answer, const Arguments& given, const Shell& shell) {
    return shell.options.json ? commands::json_of(answer, given.extent()) + "\n" : text_of(answer, given.extent());
}

// To --out, or to standard output. A file of CSV leaves that free for the JSON.
template <typename Answer>
void deliver(const Answer& answer, const Arguments& given, Shell& shell,
             const std::function<void(const ByteSink&)>& write_csv) {
    const std::string file = given.out.value_or("-");
    const bool is_both = given.wants_csv() && shell.options.json;
    if (is_both && names_standard_output(file)) {
        throw InputError{"--json cannot be combined with CSV on standard output"};
    }
    if (const std::filesystem::path folder = std::filesystem::path{file}.parent_path(); !folder.empty()) {
        create_directories(folder);
    }
    const Budget budget = shell.context(Folder::none).budget;
    // CSV can run to gigabytes. If the time is already up, this is a best-found answer, which is short.
    const bool is_timed = until_stopped([&] { budget.check(); });
    shell.write(file, AtomicFile::Durability::cached, [&](const ByteSink& sink) {
        if (!given.wants_csv()) return sink(report_of(answer, given, shell));
        return write_csv([&](std::string_view text) {
            if (is_timed) budget.check();
            sink(text);
        });
    });
    if (is_both) shell.console.print(report_of(answer, given, shell));
}

template <typename Answer>
void deliver_solutions(const Answer& answer, const Arguments& given, Shell& shell) {
    deliver(answer, given, shell, [&, &gallery = answer.gallery](const ByteSink& sink) {
        pc::write_path_csv(given.key.value_or(pc::CsvKey::none), gallery.solutions,
                           gallery.fumens(given.extent().glued), gallery.queues, sink);
    });
}

void run_percent(const Arguments& given, Shell& shell) {
    shell.console.print(
        report_of(commands::pc_percent(given.situation(shell), shell.context(Folder::none)), given, shell));
}

void run_path(const Arguments& given, Shell& shell) {
    const auto with_orders = given.key == pc::CsvKey::solution ? pc::WithOrders::yes : pc::WithOrders::no;
    deliver_solutions(
        commands::pc_path({given.situation(shell), given.only_minimal, with_orders}, shell.context(Folder::none)),
        given, shell);
}

void run_minimals(const Arguments& given, Shell& shell) {
    if (given.key == pc::CsvKey::solution) throw InputError{"--key solution is only for `path`"};
    deliver_solutions(commands::pc_minimals(given.saves_request(shell), shell.context(Folder::none)), given, shell);
    if (shell.was_stopped()) shell.status = ExitStatus::interrupted;
}

void run_saves(const Arguments& given, Shell& shell) {
    shell.console.print(
        report_of(commands::pc_saves(given.saves_request(shell), shell.context(Folder::none)), given, shell));
}

void run_cover(const Arguments& given, Shell& shell) {
    const commands::CoverAnswer answer =
        commands::pc_cover({given.field_inputs(shell), given.situation(shell), given.cover.mode, given.most_soft_drops,
                            given.most_clears, given.mirrors.value_or(false), given.priority.value_or(false)},
                           shell.context(Folder::none));
    deliver(answer, given, shell,
            [&](const ByteSink& sink) { pc::write_cover_csv(answer.covered, answer.fumens, answer.queues, sink); });
}

void run_setup(const Arguments& given, Shell& shell) {
    commands::SetupRequest request = given.setup;
    request.situation = given.situation(shell);
    request.exclude = given.exclude.value_or(request.exclude);
    const commands::Gallery gallery = commands::pc_setup(request, shell.context(Folder::none));
    deliver(gallery, given, shell, [&](const ByteSink& sink) {
        pc::write_setup_csv(gallery.solutions, gallery.fumens(given.extent().glued), sink);
    });
}

void run_fumen(const Arguments& given, Shell& shell) {
    using enum commands::FumenRequest::Form;
    commands::FumenRequest request{given.field_inputs(shell), given.page, text, given.joins, given.rules(shell)};
    request.form = given.form.value_or(pc::has_fumen(request.fields[0].text) && !given.joins ? text : fumen);
    commands::pc_fumen(
        request, [&](const commands::Converted& converted) { shell.console.print(report_of(converted, given, shell)); },
        shell.context(Folder::none));
}

// Setting up options is a large part of a short run, so each verb's are added only if it is named.
class Verbs {
public:
    Verbs(CLI::App& family, Shell& shell) : family_{family}, shell_{shell} {}

    void add_all() {
        const std::string field = "-t v115@9gD8DeF8CeG8BeH8CeC8JeAgH";
        if (CLI::App* verb =
                add("percent", "The share of known queues that can clear", field + " -p '*p4'", run_percent)) {
            add_clear(*verb);
            add_limit(*verb, "--tree-depth", given_->depth, "Break it down by this many first pieces (default 1)");
            add_limit(*verb, "--failed-count", given_->failing,
                      "List this many failing queues (default 100; -1 for all)");
        }
        if (CLI::App* verb = add("path", "Every solution, with the queues that it covers",
                                 field + " -p '*p4' -f csv -k pattern", run_path)) {
            add_clear(*verb);
            add_solution_output(*verb);
            verb->add_flag("--minimal", given_->only_minimal, "Leave out each solution whose queues another has too");
        }
        if (CLI::App* verb = add("minimals", "The fewest solutions that cover every queue that can clear",
                                 field + " -p '*p4'", run_minimals)) {
            add_clear(*verb);
            add_solution_output(*verb);
            add_wishes(*verb);
        }
        if (CLI::App* verb = add("saves", "The chance of keeping pieces for the next clear",
                                 field + " -p '*p4' -w 'T||I'", run_saves)) {
            add_clear(*verb);
            add_wishes(*verb);
        }
        if (CLI::App* verb = add("cover", "Which queues can build some set-ups",
                                 "-t v115@vhFRQJUGJKJJvMJTNJGBJ -p '*p7'", run_cover)) {
            add_cover(*verb);
        }
        if (CLI::App* verb = add("setup", "The ways to build a shape",
                                 "-t IIII______/IIII______/IIII______ --fill I -p '*p7'", run_setup)) {
            add_setup(*verb);
        }
        if (CLI::App* verb = add("fumen", "Convert between fumens, drawings and hashes; glue and unglue",
                                 "v115@vhFRQJUGJKJJvMJTNJGBJ --to unglued", run_fumen)) {
            add_fields(*verb);
            add_choice(*verb, "--to", given_->form, form_names, "Default: text for a fumen, else fumen");
            add_number(*verb, "-P,--page", given_->page, pc::most_pages, "Only this page");
            verb->add_flag("--join", given_->joins, "Make all the pages one fumen");
            given_->add_movement_to(*verb);
        }
    }

private:
    CLI::App* add(const std::string& name, const std::string& summary, const std::string& arguments,
                  void (*run)(const Arguments&, Shell&)) {
        if (shell_.command.find(" " + name) == std::string::npos) {
            family_.add_subcommand(name, summary);
            return nullptr;
        }
        return &add_verb(family_, name, summary, "unvex pc " + name + " " + arguments, shell_,
                         [given = given_, &shell = shell_, run] { run(*given, shell); });
    }

    void add_clear(CLI::App& verb) {
        given_->add_field_to(verb);
        add_number(verb, "-c,--lines,--clear-line", given_->lines, pc::most_lines, "The lines to clear (default 4)");
        given_->add_pattern_to(verb);
    }

    void add_fields(CLI::App& verb) {
        verb.add_option("FIELD", given_->more_fields,
                        "A fumen, a hash, rows joined by /, or a file with one or with a fumen a line");
        verb.add_option("-t,--field,--tetfu,--field-path", given_->fields, "The same")->type_name("F");
    }

    void add_output(CLI::App& verb, const std::string& format_flags) {
        add_choice(verb, format_flags, given_->format, format_names,
                   "Default: csv for a file of that ending, else text");
        verb.add_option("-o,--out,--output-base", given_->out, "Write to this file")->type_name("FILE");
    }

    void add_solution_output(CLI::App& verb) {
        add_output(verb, "-f,--format");
        add_choice(verb, "-k,--key", given_->key, pc::csv_key_names, "What a row of the CSV is for");
        add_switch(verb, "-s,--glued,--split", given_->glued, "Write fumens with a page for each piece");
    }

    void add_wishes(CLI::App& verb) {
        verb.add_option("-w,--save,--wanted-saves", given_->saves.wishes,
                        "Such as T, LS, ^S, /TO/ or '!S&&!Z', the best first")
            ->type_name("WISH")
            ->allow_extra_args(false);
        add_number(verb, "--last-bag", given_->last_bag, pc::piece_count,
                   "How many of the last pieces that matter come from a new bag");
    }

    void add_cover(CLI::App& verb) {
        add_fields(verb);
        given_->add_pattern_to(verb);
        add_output(verb, "--format");
        verb.add_option("-M,--mode", given_->cover.mode,
                        "normal, tetris, tetris-end, b2b, tsm, tss, tsd, tst, 1L to 4L, or 1L-or-pc to 4L-or-pc")
            ->type_name("MODE");
        add_limit(verb, "--max-softdrop", given_->most_soft_drops, "The most soft drops");
        add_limit(verb, "--max-clearline", given_->most_clears, "The most line clears");
        add_switch(verb, "-m,--mirror", given_->mirrors, "Add each set-up's mirror image");
        add_switch(verb, "-P,--priority", given_->priority, "Credit a queue only to the first set-up that it builds");
    }

    void add_setup(CLI::App& verb) {
        given_->add_field_to(verb);
        given_->add_pattern_to(verb);
        add_output(verb, "--format");
        verb.add_option("-f,--fill", given_->setup.fill, "The colour of the cells to fill, as a piece's letter")
            ->type_name("COLOUR")
            ->required();
        verb.add_option("-m,--margin", given_->setup.margin, "Of cells that pieces may also use")->type_name("COLOUR");
        verb.add_option("-F,--free", given_->setup.free, "The same, and holes there do not count")->type_name("COLOUR");
        add_choice(verb, "-e,--exclude", given_->exclude, exclude_names,
                   "Leave out results with covered, or with closed, empty cells");
        add_switch(verb, "-s,--glued,--split", given_->glued, "Write fumens with a page for each piece");
    }

    CLI::App& family_;
    Shell& shell_;
    std::shared_ptr<Arguments> given_ = std::make_shared<Arguments>();
};

}  // namespace

void add_pc_known_verbs(CLI::App& family, Shell& shell) {
    Verbs{family, shell}.add_all();
}

}  // namespace unvex::cli
