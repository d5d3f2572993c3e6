#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/formats/path_csv.hpp>
#include <unvex/verbs/pc_known_text.hpp>
#include <unvex/verbs/pc_options.hpp>
#include <unvex/verbs/pc_pictures.hpp>

namespace unvex::verbs {
namespace {

enum class Format : std::uint8_t { text, csv };

constexpr std::array<std::string_view, 2> format_names{"text", "csv"};
constexpr std::array<std::string_view, 3> exclude_names{"none", "holes", "strict-holes"};
constexpr std::array<std::string_view, 6> form_names{"text", "fumen", "link", "hash", "glued", "unglued"};

// The arguments of all the verbs, of which one runs.
struct Arguments : SituationOptions {
    std::vector<Source> fields;
    std::optional<std::uint64_t> rows;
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
                glued.value_or(false), rows ? static_cast<int>(*rows) : usual.rows};
    }

    [[nodiscard]] std::vector<commands::Input> field_inputs(Caller& caller) const {
        std::vector<commands::Input> inputs;
        inputs.reserve(fields.size());
        for (const Source& source : fields) inputs.push_back(field_input(source, caller));
        if (inputs.empty()) throw InputError{"give a fumen, a hash, a drawing, or a file with one"};
        return inputs;
    }

    [[nodiscard]] commands::SavesRequest saves_request(Caller& caller) const {
        return {situation(caller), saves.wishes, last_bag};
    }
};

template <typename Answer>
std::string report_of(const Answer& answer, const Arguments& given, const Caller& caller) {
    return caller.options.json ? commands::json_of(answer, given.extent()) + "\n" : text_of(answer, given.extent());
}

template <typename Answer>
void report(const Answer& answer, const Arguments& given, Caller& caller) {
    caller.print(report_of(answer, given, caller));
    if (caller.sheet) draw(answer, given.extent(), *caller.sheet);
}

// To --out, or to standard output. A file of CSV leaves that free for the JSON.
template <typename Answer>
void deliver(const Answer& answer, const Arguments& given, Caller& caller, const Producer& write_csv) {
    const std::string file = given.out.value_or("-");
    const bool is_both = given.wants_csv() && caller.options.json;
    if (is_both && names_standard_output(file)) {
        throw InputError{"--json cannot be combined with CSV on standard output"};
    }
    if (given.out) caller.desk().make_folder_of(file);
    const Budget budget = caller.budget();
    // CSV can run to gigabytes. If the time is already up, this is a best-found answer, which is short.
    const bool is_timed = !is_spent(budget);
    caller.write(file, AtomicFile::Durability::cached, [&](const ByteSink& sink) {
        if (!given.wants_csv()) return sink(report_of(answer, given, caller));
        return write_csv([&](std::string_view text) {
            if (is_timed) budget.check();
            sink(text);
        });
    });
    if (is_both) caller.print(report_of(answer, given, caller));
    if (caller.sheet) draw(answer, given.extent(), *caller.sheet);
}

template <typename Answer>
void deliver_solutions(const Answer& answer, const Arguments& given, Caller& caller) {
    deliver(answer, given, caller, [&, &gallery = answer.gallery](const ByteSink& sink) {
        pc::write_path_csv(given.key.value_or(pc::CsvKey::none), gallery.solutions,
                           gallery.fumens(given.extent().glued), gallery.queues, sink);
    });
}

void run_percent(const Arguments& given, Caller& caller) {
    report(commands::pc_percent(given.situation(caller), caller.context(Folder::none)), given, caller);
}

void run_path(const Arguments& given, Caller& caller) {
    const auto with_orders = given.key == pc::CsvKey::solution ? pc::WithOrders::yes : pc::WithOrders::no;
    deliver_solutions(
        commands::pc_path({given.situation(caller), given.only_minimal, with_orders}, caller.context(Folder::none)),
        given, caller);
}

void run_minimals(const Arguments& given, Caller& caller) {
    if (given.key == pc::CsvKey::solution) throw InputError{"--key solution is only for `path`"};
    deliver_solutions(commands::pc_minimals(given.saves_request(caller), caller.context(Folder::none)), given, caller);
}

void run_saves(const Arguments& given, Caller& caller) {
    report(commands::pc_saves(given.saves_request(caller), caller.context(Folder::none)), given, caller);
}

void run_cover(const Arguments& given, Caller& caller) {
    const commands::CoverAnswer answer = commands::pc_cover(
        {given.field_inputs(caller), given.situation(caller), given.cover.mode, given.most_soft_drops,
         given.most_clears, given.mirrors.value_or(false), given.priority.value_or(false)},
        caller.context(Folder::none));
    deliver(answer, given, caller,
            [&](const ByteSink& sink) { pc::write_cover_csv(answer.covered, answer.fumens, answer.queues, sink); });
}

void run_setup(const Arguments& given, Caller& caller) {
    commands::SetupRequest request = given.setup;
    request.situation = given.situation(caller);
    request.exclude = given.exclude.value_or(request.exclude);
    const commands::Gallery gallery = commands::pc_setup(request, caller.context(Folder::none));
    deliver(gallery, given, caller, [&](const ByteSink& sink) {
        pc::write_setup_csv(gallery.solutions, gallery.fumens(given.extent().glued), sink);
    });
}

void run_fumen(const Arguments& given, Caller& caller) {
    using enum commands::FumenRequest::Form;
    commands::FumenRequest request{given.field_inputs(caller), given.page, text, given.joins, given.rules(caller)};
    request.form = given.form.value_or(pc::has_fumen(request.fields[0].text) && !given.joins ? text : fumen);
    commands::pc_fumen(
        request, [&](const commands::Converted& converted) { report(converted, given, caller); },
        caller.context(Folder::none));
}

void declare_clear(Form& form, Arguments& given) {
    given.add_field_to(form);
    form.number("-c,--lines,--clear-line", given.lines, pc::most_lines, "The lines to clear (default 4)");
    given.add_pattern_to(form);
    form.has_picture = true;
}

void declare_fields(Form& form, Arguments& given) {
    form.input("-t,--field,--tetfu,--field-path", "F", given.fields,
               "A fumen, a hash, rows joined by /, or a file with one or with a fumen a line");
    form.input("FIELD", "", given.fields, "The same as --field").only_on_command_line();
    form.has_picture = true;
}

void declare_output(Form& form, Arguments& given, const std::string& format_flags) {
    form.choice(format_flags, given.format, format_names, "Default: csv for a file of that ending, else text")
        .only_on_command_line();
    form.text("-o,--out,--output-base", "FILE", given.out, "Write to this file").only_on_command_line();
}

void declare_gluing(Form& form, Arguments& given) {
    form.yes_or_no("-s,--glued,--split", given.glued, "Write fumens with a page for each piece");
}

void declare_solutions(Form& form, Arguments& given) {
    declare_clear(form, given);
    declare_output(form, given, "-f,--format");
    form.choice("-k,--key", given.key, pc::csv_key_names, "What a row of the CSV is for").only_on_command_line();
    declare_gluing(form, given);
}

void declare_wishes(Form& form, Arguments& given) {
    form.text("-w,--save,--wanted-saves", "WISH", given.saves.wishes,
              "Such as T, LS, ^S, /TO/ or '!S&&!Z', the best first");
    form.number("--last-bag", given.last_bag, pc::piece_count,
                "How many of the last pieces that matter come from a new bag");
}

void declare_percent(Form& form, Arguments& given) {
    declare_clear(form, given);
    form.limit("--tree-depth", given.depth, "Break it down by this many first pieces (default 1)");
    form.limit("--failed-count", given.failing, "List this many failing queues (default 100; -1 for all)");
}

void declare_path(Form& form, Arguments& given) {
    declare_solutions(form, given);
    form.flag("--minimal", given.only_minimal, "Leave out each solution whose queues another has too");
}

void declare_minimals(Form& form, Arguments& given) {
    declare_solutions(form, given);
    declare_wishes(form, given);
}

void declare_saves(Form& form, Arguments& given) {
    declare_clear(form, given);
    declare_wishes(form, given);
}

void declare_cover(Form& form, Arguments& given) {
    declare_fields(form, given);
    given.add_pattern_to(form);
    declare_output(form, given, "--format");
    form.text("-M,--mode", "MODE", given.cover.mode,
              "normal, tetris, tetris-end, b2b, tsm, tss, tsd, tst, 1L to 4L, or 1L-or-pc to 4L-or-pc");
    form.limit("--max-softdrop", given.most_soft_drops, "The most soft drops");
    form.limit("--max-clearline", given.most_clears, "The most line clears");
    form.yes_or_no("-m,--mirror", given.mirrors, "Add each set-up's mirror image");
    form.yes_or_no("-P,--priority", given.priority, "Credit a queue only to the first set-up that it builds");
}

void declare_setup(Form& form, Arguments& given) {
    given.add_field_to(form);
    given.add_pattern_to(form);
    declare_output(form, given, "--format");
    form.text("-f,--fill", "COLOUR", given.setup.fill, "The colour of the cells to fill, as a piece's letter")
        .required();
    form.text("-m,--margin", "COLOUR", given.setup.margin, "Of cells that pieces may also use");
    form.text("-F,--free", "COLOUR", given.setup.free, "The same, and holes there do not count");
    form.choice("-e,--exclude", given.exclude, exclude_names,
                "Leave out results with covered, or with closed, empty cells");
    declare_gluing(form, given);
    form.has_picture = true;
}

void declare_fumen(Form& form, Arguments& given) {
    declare_fields(form, given);
    form.choice("--to", given.form, form_names, "Default: text for a fumen, else fumen");
    form.number("-P,--page", given.page, pc::most_pages, "Only this page");
    form.flag("--join", given.joins, "Make all the pages one fumen");
    form.number("--rows", given.rows, pc::Grid::rows, "The fewest rows in a picture (default 4)");
    given.add_movement_to(form);
}

}  // namespace

Verbs pc_known_verbs() {
    const std::string clear = " --field v115@9gD8DeF8CeG8BeH8CeC8JeAgH -p '*p4'";
    return {
        {"percent", "The share of known queues that can clear", "unvex pc percent" + clear,
         with(declare_percent, run_percent)},
        {"path", "Every solution, with the queues that it covers",
         "unvex pc path" + clear + " --format csv --key pattern", with(declare_path, run_path)},
        {"minimals", "The fewest solutions that cover every queue that can clear", "unvex pc minimals" + clear,
         with(declare_minimals, run_minimals)},
        {"saves", "The chance of keeping pieces for the next clear", "unvex pc saves" + clear + " -w 'T||I'",
         with(declare_saves, run_saves)},
        {"cover", "Which queues can build some set-ups", "unvex pc cover v115@vhFRQJUGJKJJvMJTNJGBJ -p '*p7'",
         with(declare_cover, run_cover)},
        {"setup", "The ways to build a shape",
         "unvex pc setup --field IIII______/IIII______/IIII______ --fill I -p '*p7'", with(declare_setup, run_setup)},
        {"fumen", "Convert between fumens, drawings and hashes; glue and unglue",
         "unvex pc fumen v115@vhFRQJUGJKJJvMJTNJGBJ --to unglued", with(declare_fumen, run_fumen)}};
}

}  // namespace unvex::verbs
