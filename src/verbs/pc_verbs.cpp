#include <unvex/commands/pc_json.hpp>
#include <unvex/core/text.hpp>
#include <unvex/pc/formats/hydra_tree.hpp>
#include <unvex/pc/formats/tree_reader.hpp>
#include <unvex/pc/picture.hpp>
#include <unvex/verbs/pc_options.hpp>
#include <unvex/verbs/pc_pictures.hpp>
#include <unvex/verbs/pc_text.hpp>

namespace unvex::verbs {
namespace {

// The arguments of all the verbs, of which one runs.
struct Arguments {
    commands::ChanceRequest query;
    Source field{"0"};
    std::optional<Source> weights;
    std::optional<Source> batch;
    Source file;
    std::optional<std::string> out;
    bool force = false;

    [[nodiscard]] commands::ChanceRequest request(Caller& caller) const {
        if (weights && batch && weights->name == "-" && batch->name == "-") {
            throw InputError{"--weights and --batch cannot both read standard input"};
        }
        commands::ChanceRequest read = query;
        read.settings.field = field_input(field, caller);
        if (weights) read.settings.weights = caller.read(*weights);
        return read;
    }

    [[nodiscard]] pc::Checker checker() const {
        return pc::Checker{pc::Kicks{query.settings.kicks.value_or(pc::usual_kicks)}};
    }
};

template <typename Result>
void print(const Result& result, Caller& caller) {
    caller.print(caller.options.json ? commands::json_of(result) + "\n" : text_of(result));
}

// Standard output cannot take both a file and the report on it.
void require_room_for_json(const std::string& file, const Caller& caller) {
    if (names_standard_output(file) && caller.options.json) {
        throw InputError{"--json cannot be combined with writing the file to standard output"};
    }
}

void declare_kicks(Form& form, Arguments& given) {
    form.choice("-K,--kicks", given.query.settings.kicks, pc::kick_names, "Default: jstris");
    form.has_picture = true;
}

void declare_query(Form& form, Arguments& given, bool is_required) {
    commands::ChanceSettings& settings = given.query.settings;
    form.text("QUEUE", "", given.query.queue, "The held piece, the active piece and the previews: 2 to 11 letters")
        .is_required = is_required;
    form.text("BAG", "", given.query.bag, "The pieces left in the bag after the queue, or how many: 1 to 7")
        .is_required = is_required;
    form.input("-f,--field", "F", given.field, field_help);
    declare_kicks(form, given);
    form.flag("-t,--two-line", settings.two_line, "Count the two-line clear as a success");
    form.input("-w,--weights", "FILE", given.weights, "Minimise the cost of the saved piece, with these weights");
    form.flag("--moves", settings.every_first_move, "Also give the chance after each first move");
}

void declare_chance(Form& form, Arguments& given) {
    declare_query(form, given, false);
    form.input("--batch", "FILE", given.batch, "Answer each `QUEUE BAG` line of a file, or of standard input for -");
}

void run_chance(const Arguments& given, Caller& caller) {
    if (given.batch && !given.query.queue.empty()) throw InputError{"--batch excludes QUEUE"};
    if (!given.batch && given.query.bag.empty()) {
        throw InputError{std::string{given.query.queue.empty() ? "queue" : "bag"} +
                         ": missing; give a queue and a bag, or a batch"};
    }
    const commands::ChanceRequest request = given.request(caller);
    const auto report = [&](const commands::ChanceAnswer& answer) {
        given.batch && !caller.options.json ? caller.print(brief_text_of(answer)) : print(answer, caller);
        if (caller.sheet) draw(answer, *caller.sheet);
    };
    if (!given.batch) return report(commands::pc_chance(request, caller.context(Folder::cache)));
    const auto bad_line = [&](std::string_view message) { caller.complain(ExitStatus::bad_input, message); };
    return commands::pc_chance_batch(caller.read(*given.batch), request.settings, {report, bad_line},
                                     caller.context(Folder::cache));
}

void declare_tree(Form& form, Arguments& given) {
    declare_query(form, given, true);
    form.text("-o,--out", "FILE", given.out,
              "Where to write the tree: as a page for .html, as JSON for .json, else as Hydra does")
        .only_on_command_line();
}

void draw_tree(const commands::ChanceAnswer& answer, const pc::Tree& tree, const Arguments& given, const Caller& caller,
               picture::Sheet& sheet) {
    if (sheet.medium() == picture::Medium::still) return draw(answer, sheet);
    sheet.add([&] { return pc::picture_of(tree, &answer.query, given.checker(), caller.budget()); });
    sheet.title = headline_of(answer);
}

void run_tree(const Arguments& given, Caller& caller) {
    const bool prints_tree = !given.out && !caller.sheet;
    if (prints_tree && !caller.options.json) throw InputError{"--out is required, or --picture or --json"};
    if (given.out) require_room_for_json(*given.out, caller);
    const commands::ChanceRequest request = given.request(caller);
    const auto answer_with = [&](const ByteSink& sink) {
        const commands::ChanceAnswer answer = commands::pc_tree(request, caller.context(Folder::cache));
        const pc::Tree& tree = answer.solution.tree.value();  // NOLINT(bugprone-unchecked-optional-access)
        const std::string name = upper_case(given.out.value_or(""));
        if (const auto format = picture::format_of_file(name)) {
            picture::Sheet page{*format};
            draw_tree(answer, tree, given, caller, page);
            sink(page.text());
        } else if (given.out || prints_tree) {
            sink(prints_tree || name.ends_with(".JSON") ? pc::hydra_tree_json(tree) : pc::hydra_tree_text(tree));
        }
        if (caller.sheet) draw_tree(answer, tree, given, caller, *caller.sheet);
        return answer;
    };
    commands::ChanceAnswer answer;
    // Waiting for the disk would take longer than making the tree again.
    caller.write(given.out.value_or("-"), AtomicFile::Durability::cached,
                 [&](const ByteSink& sink) { answer = answer_with(sink); });
    if (!given.out || !names_standard_output(*given.out)) print(answer, caller);
}

void declare_view(Form& form, Arguments& given) {
    form.input("FILE", "", given.file, "A tree_data.js of ours or of Hydra's, or its JSON").called("tree").required();
    declare_kicks(form, given);
}

void run_view(const Arguments& given, Caller& caller) {
    if (!caller.sheet || caller.sheet->medium() == picture::Medium::still) {
        throw InputError{"picture: a tree needs a page, such as --picture tree.html"};
    }
    const commands::Input input = caller.read(given.file, 256 * megabyte);
    commands::read_named(input.name, [&] {
        const pc::Tree tree = pc::read_hydra_tree(input.text);
        caller.draw([&] { return pc::picture_of(tree, nullptr, given.checker(), caller.budget()); });
    });
    caller.sheet->title = "A decision tree for a perfect clear";
}

void declare_build(Form& form, Arguments& given) {
    form.flag("--force", given.force, "Build it even so");
}

void run_build(const Arguments& given, Caller& caller) {
    print(commands::pc_table_build(given.force, caller.context(Folder::cache)), caller);
}

void declare_nothing(Form& /*form*/, Arguments& /*given*/) {}

void run_verify(const Arguments& /*given*/, Caller& caller) {
    print(commands::pc_table_verify(caller.context(Folder::cache)), caller);
}

void declare_export(Form& form, Arguments& given) {
    form.text("FILE", "", given.file.name, "Where to write it, or - for standard output")
        .required()
        .only_on_command_line();
}

void run_export(const Arguments& given, Caller& caller) {
    require_room_for_json(given.file.name, caller);
    commands::TableReport report{};
    caller.write(given.file.name, AtomicFile::Durability::flushed, [&](const ByteSink& sink) {
        report = commands::pc_table_export(sink, caller.context(Folder::cache));
    });
    if (caller.options.json) print(report, caller);
}

void declare_import(Form& form, Arguments& given) {
    form.input("FILE", "", given.file, "The graph, or - for standard input").required().only_on_command_line();
}

void run_import(const Arguments& given, Caller& caller) {
    print(commands::pc_table_import(caller.read(given.file, 512 * megabyte), caller.context(Folder::cache)), caller);
}

}  // namespace

Verbs pc_verbs() {
    Verbs verbs{
        {"chance", "The best chance of a perfect clear, and the move to play", "unvex pc chance OTJLISO 1",
         with(declare_chance, run_chance)},
        {"tree", "The decision tree that reaches the best chance", "unvex pc tree OTJLISO 1 --out tree.html",
         with(declare_tree, run_tree)},
        {"view", "A page for stepping through a tree that was saved",
         "unvex pc tree OTJLISO 1 --out tree_data.js; unvex pc view tree_data.js --picture tree.html",
         with(declare_view, run_view)},
        {"table build", "Derive the table of fields from the rules, unless it is there and whole",
         "unvex pc table build", with(declare_build, run_build),
         "The table of fields, which other verbs build on first use"},
        {"table verify", "Check every block of the table", "unvex pc table verify", with(declare_nothing, run_verify)},
        {"table export", "Write Hydra's graph.bin", "unvex pc table export graph.bin",
         with(declare_export, run_export)},
        {"table import", "Make the table from Hydra's graph.bin", "unvex pc table export - | unvex pc table import -",
         with(declare_import, run_import)}};
    std::ranges::move(pc_known_verbs(), std::inserter(verbs, verbs.begin() + 3));
    return verbs;
}

}  // namespace unvex::verbs
