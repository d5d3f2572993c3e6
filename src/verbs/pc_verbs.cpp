#include <memory>

#include <unvex/cli/pc_options.hpp>
#include <unvex/cli/pc_text.hpp>
#include <unvex/commands/pc_json.hpp>
#include <unvex/pc/formats/hydra_tree.hpp>

namespace unvex::cli {
namespace {

template <typename Result>
void print(const Result& result, Shell& shell) {
    shell.console.print(shell.options.json ? commands::json_of(result) + "\n" : text_of(result));
}

// Standard output cannot take both a file and the report on it.
void require_room_for_json(const std::string& file, const Shell& shell) {
    if (names_standard_output(file) && shell.options.json) {
        throw InputError{"--json cannot be combined with writing the file to standard output"};
    }
}

struct QueryArguments {
    commands::ChanceRequest request;
    std::string field = "0";
    std::optional<std::string> weights;
    std::optional<std::string> batch;
    std::string out;

    void read_files(const Shell& shell) {
        if (weights == "-" && batch == "-") throw InputError{"--weights and --batch cannot both read standard input"};
        request.settings.field = field_input(field, shell);
        if (weights) request.settings.weights = shell.read(*weights);
    }
};

void add_query_options(CLI::App& verb, QueryArguments& arguments) {
    commands::ChanceSettings& settings = arguments.request.settings;
    verb.add_option("QUEUE", arguments.request.queue,
                    "The held piece, the active piece and the previews: 2 to 11 letters");
    verb.add_option("BAG", arguments.request.bag, "The pieces left in the bag after the queue, or how many: 1 to 7");
    verb.add_option("-f,--field", arguments.field,
                    "A fumen, a hash, rows joined by /, or a file with one (default: empty)")
        ->type_name("F");
    add_choice(verb, "-K,--kicks", settings.kicks, pc::kick_names, "Default: jstris");
    verb.add_flag("-t,--two-line", settings.two_line, "Count the two-line clear as a success");
    verb.add_option("-w,--weights", arguments.weights, "Minimise the cost of the saved piece, with these weights")
        ->type_name("FILE");
    verb.add_flag("--moves", settings.every_first_move, "Also give the chance after each first move");
}

void run_batch(const commands::Input& batch, const commands::ChanceSettings& settings, Shell& shell) {
    const commands::BatchSink sink{
        .answer =
            [&](const commands::ChanceAnswer& answer) {
                shell.console.print(shell.options.json ? commands::json_of(answer) + "\n" : brief_text_of(answer));
            },
        .bad_line =
            [&](std::string_view message) {
                shell.console.message(message);
                shell.status = ExitStatus::bad_input;
            }};
    commands::pc_chance_batch(batch, settings, sink, shell.context(Folder::cache));
}

void add_chance(CLI::App& pc, Shell& shell) {
    const auto arguments = std::make_shared<QueryArguments>();
    const auto run = [arguments, &shell] {
        if (!arguments->batch && arguments->request.bag.empty()) {
            throw InputError{"give a QUEUE and a BAG, or --batch FILE"};
        }
        arguments->read_files(shell);
        if (arguments->batch) return run_batch(shell.read(*arguments->batch), arguments->request.settings, shell);
        return print(commands::pc_chance(arguments->request, shell.context(Folder::cache)), shell);
    };
    CLI::App& verb = add_verb(pc, "chance", "The best chance of a perfect clear, and the move to play",
                              "unvex pc chance OTJLISO 1", shell, run);
    add_query_options(verb, *arguments);
    verb.add_option("--batch", arguments->batch, "Answer each `QUEUE BAG` line of a file, or of standard input for -")
        ->type_name("FILE")
        ->excludes("QUEUE");
}

void add_tree(CLI::App& pc, Shell& shell) {
    const auto arguments = std::make_shared<QueryArguments>();
    const auto run = [arguments, &shell] {
        require_room_for_json(arguments->out, shell);
        arguments->read_files(shell);
        commands::ChanceAnswer answer;
        // Waiting for the disk would take longer than making the tree again.
        shell.write(arguments->out, AtomicFile::Durability::cached, [&](const ByteSink& sink) {
            answer = commands::pc_tree(arguments->request, shell.context(Folder::cache));
            const auto text_of_tree = arguments->out.ends_with(".json") ? pc::hydra_tree_json : pc::hydra_tree_text;
            if (answer.solution.tree) sink(text_of_tree(*answer.solution.tree));
        });
        if (!names_standard_output(arguments->out)) print(answer, shell);
    };
    CLI::App& verb = add_verb(pc, "tree", "The decision tree that reaches the best chance",
                              "unvex pc tree OTJLISO 1 --out tree_data.js", shell, run);
    add_query_options(verb, *arguments);
    verb.get_option("QUEUE")->required();
    verb.get_option("BAG")->required();
    verb.add_option("-o,--out", arguments->out,
                    "Where to write the tree: as JSON if the name ends in .json, else as Hydra does")
        ->type_name("FILE")
        ->required();
}

void add_table(CLI::App& pc, Shell& shell) {
    CLI::App& table = add_family(pc, "table", "The table of fields, which other verbs build on first use");
    const auto force = std::make_shared<bool>();
    const auto file = std::make_shared<std::string>();

    const auto build = [force, &shell] {
        print(commands::pc_table_build(*force, shell.context(Folder::cache)), shell);
    };
    add_verb(table, "build", "Derive the table from the rules, unless it is there and whole", "unvex pc table build",
             shell, build)
        .add_flag("--force", *force, "Build it even so");

    const auto verify = [&shell] { print(commands::pc_table_verify(shell.context(Folder::cache)), shell); };
    add_verb(table, "verify", "Check every block of the table", "unvex pc table verify", shell, verify);

    const auto export_graph = [file, &shell] {
        require_room_for_json(*file, shell);
        commands::TableReport report{};
        shell.write(*file, AtomicFile::Durability::flushed, [&](const ByteSink& sink) {
            report = commands::pc_table_export(sink, shell.context(Folder::cache));
        });
        if (shell.options.json) print(report, shell);
    };
    add_verb(table, "export", "Write Hydra's graph.bin", "unvex pc table export graph.bin", shell, export_graph)
        .add_option("FILE", *file, "Where to write it, or - for standard output")
        ->required();

    const auto import_graph = [file, &shell] {
        print(commands::pc_table_import(shell.read(*file, 512 * megabyte), shell.context(Folder::cache)), shell);
    };
    add_verb(table, "import", "Make the table from Hydra's graph.bin",
             "unvex pc table export - | unvex pc table import -", shell, import_graph)
        .add_option("FILE", *file, "The graph, or - for standard input")
        ->required();
}

}  // namespace

void add_pc_verbs(CLI::App& family, Shell& shell) {
    add_chance(family, shell);
    add_tree(family, shell);
    add_pc_known_verbs(family, shell);
    family.add_subcommand("hydra", "Hydra's flags and dialogue");
    add_table(family, shell);
}

}  // namespace unvex::cli
