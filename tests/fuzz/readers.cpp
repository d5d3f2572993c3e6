#include "fuzz/readers.hpp"

#include <array>
#include <sstream>

#include <fmt/format.h>

#include <unvex/commands/hex_json.hpp>
#include <unvex/commands/hex_merge.hpp>
#include <unvex/commands/pc_hydra.hpp>
#include <unvex/commands/slither_json.hpp>
#include <unvex/commands/stones_checkpoint.hpp>
#include <unvex/commands/stones_json.hpp>
#include <unvex/core/block_table.hpp>
#include <unvex/core/checksum.hpp>
#include <unvex/elevator/formats.hpp>
#include <unvex/hex/formats.hpp>
#include <unvex/pc/formats/batch.hpp>
#include <unvex/pc/formats/field_text.hpp>
#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/formats/hydra_graph.hpp>
#include <unvex/pc/formats/kick_file.hpp>
#include <unvex/pc/formats/tree_reader.hpp>
#include <unvex/pc/formats/weights.hpp>
#include <unvex/pc/known/saves.hpp>
#include <unvex/pc/picture.hpp>
#include <unvex/slither/check.hpp>
#include <unvex/slither/formats/formats.hpp>
#include <unvex/slither/p145/judge.hpp>

#include "fuzz/requests.hpp"
#include "support/process.hpp"

namespace unvex::fuzz {
namespace {

using Seeds = std::vector<std::string>;

constexpr std::string_view block_format = "fuzz 1";
constexpr slither::Size seed_size{5, 5};

std::string example(std::string_view name) {
    return testing::contents_of(std::filesystem::path{UNVEX_PROJECT_FOLDER} / "examples" / name);
}

std::string sample(std::string_view name) {
    return testing::contents_of(std::filesystem::path{UNVEX_PROJECT_FOLDER} / "tests/samples/0.1.0" / name);
}

void require(bool holds, const char* claim) {
    if (!holds) throw std::logic_error{claim};
}

// A refusal of our own output is a fault too.
template <typename Holds>
void require_round_trip(const Holds& holds) {
    try {
        require(holds(), "what was written reads back the same");
    } catch (const InputError& error) {
        throw std::logic_error{fmt::format("what was written is refused: {}", error.what())};
    }
}

// The fuzzer's own limits on time and memory then show where a budget is not checked.
Budget small_budget() {
    return {.threads = 1, .deadline = Clock::now() + std::chrono::seconds{5}, .memory = 8 * megabyte};
}

void read_fumen(std::string_view text) {
    const std::vector<pc::Page> pages = pc::read_fumen(text);
    require_round_trip([&] {
        return std::ranges::equal(pc::read_fumen(pc::fumen_of(pages)), pages, {}, &pc::Page::grid, &pc::Page::grid);
    });
    const pc::Build build = pc::build_of(pages);
    static_cast<void>(pc::fumen_of(build.mirrored().glued()));
}

void read_tree(std::string_view text) {
    static const pc::Checker checker{pc::Kicks{pc::usual_kicks}};
    static_cast<void>(pc::picture_of(pc::read_hydra_tree(text), nullptr, checker, small_budget()));
}

void read_field(std::string_view text) {
    static_cast<void>(pc::is_typed_field(text));
    const pc::FieldText field = pc::read_field_text(text);
    static_cast<void>(pc::glue(field.pages.at(0).with_piece(), {}, small_budget()));
}

// What follows a form feed is every file that the pattern names.
void read_pattern(std::string_view text) {
    const std::size_t end = std::min(text.find('\f'), text.size());
    const auto load = [&](const std::string&) { return std::string{text.substr(std::min(end + 1, text.size()))}; };
    const pc::Queues queues = pc::read_pattern(text.substr(0, end), 6, load, small_budget()).queues;
    require(std::ranges::adjacent_find(queues.all, std::greater_equal{}) == queues.all.end(), "queues ascend");
    require(queues.length <= 6 && queues.all.back() >> 3 * queues.length == 0, "queues are cut");
}

Seeds kick_seeds() {
    std::string file = "# kicks\nI.NE=(0,0)(-1,+1)(@0,-2)\n";
    for (const char piece : std::string_view{"IJLOSTZ"}) {
        for (const std::string_view turn : {"NE", "ES", "SW", "WN", "EN", "SE", "WS", "NW"}) {
            if (piece != 'I' || turn != "NE") file += fmt::format("{}.{}=&I.NE\n", piece, turn);
        }
    }
    return {file};
}

void read_kicks(std::string_view text) {
    pc::Grid grid;
    grid.paint({pc::Piece::T, {{{0, 0}, {1, 0}, {2, 0}, {1, 1}}}});
    static_cast<void>(pc::glue(grid, {pc::read_kick_file(text)}, small_budget()));
}

void read_queries(std::string_view text) {
    const std::vector<Line> lines = lines_of(text);
    for (const Line& line : std::span{lines}.subspan(pc::heading_lines(lines))) {
        require(pc::read_batch_line(line.text, {}).sequences() > 0, "a query has a sequence");
    }
}

void read_wishes(std::string_view text) {
    for (const pc::Wish& wish : pc::read_wishes(text)) static_cast<void>(wish.holds({"TIO", "LSZ", ""}));
}

void read_dialogue(std::string_view text) {
    const commands::HydraRequest request{.settings = {.field = {}, .threads = 1},
                                         .weights = []() -> commands::Input { throw InputError{"there are none"}; }};
    std::istringstream input{std::string{text}};
    const ByteSink ignore = [](std::string_view) {};
    commands::pc_hydra(request, {input, ignore, ignore, ignore}, {.budget = small_budget(), .cache = UNVEX_TEST_CACHE});
}

// No input that a fuzzer can hold gets past the size and the checksum, so a refusal is the only right answer.
void read_graph(std::string_view bytes) {
    try {
        static_cast<void>(pc::read_hydra_graph(std::as_bytes(std::span{bytes})));
    } catch (const InputError&) {
        return;
    }
    require(false, "a short graph is refused");
}

Seeds table_seeds() {
    const TemporaryFolder folder;
    BlockTableWriter writer{folder / "table", block_format};
    for (const std::string_view block : {"first", "", "third"}) writer.append(block);
    writer.commit();
    return {testing::contents_of(folder / "table")};
}

void read_table(std::string_view bytes) {
    const TemporaryFolder folder;
    testing::write_file(folder / "table", bytes);
    const BlockTable table{folder / "table", block_format};
    for (std::size_t block = 0; block < table.block_count(); ++block) {
        require(table.block<char>(block).size() < bytes.size(), "a block lies within the file");
    }
}

// The entries of a file, or its first fault once all are read.
template <typename Read>
std::vector<slither::Entry> entries_from(const Read& read) {
    std::vector<slither::Entry> entries;
    std::optional<InputError> fault;
    const auto keep = [&](slither::Entry entry) {
        const slither::Size size = entry.puzzle.size;
        require(size.cells() > 0 && entry.puzzle.clues.size() == size.cells(), "a puzzle has a clue for each cell");
        require(entry.marks.empty() || entry.marks.size() == size.edges(), "a solution has a mark for each edge");
        if (size.cells() <= 400) entries.push_back(std::move(entry));
    };
    read(slither::EntrySink{keep, [&](const InputError& error) { fault = fault.value_or(error); }, [](const Line&) {}});
    if (fault) throw InputError{fault->what()};
    return entries;
}

std::vector<slither::Entry> entries_in(std::string_view text, std::optional<slither::Size> task_size = std::nullopt) {
    return entries_from([&](const slither::EntrySink& sink) { slither::read_entries(text, task_size, sink); });
}

// The example, solved.
slither::Entry seed_entry() {
    return entries_in("example 5 5 .3.3.22...12.32...11.3... 1010111111000010111101011").at(0);
}

Seeds slither_seeds() {
    Seeds seeds{example("slither.txt"), example("p145-mode0.txt"), "Title\n3,4,,\n3,,3,\n,,,2\n0,2,,\n",
                "pzprv3/slither/1/2/3 3 /", "https://example.org/loopy.html#4x3t0:3a3d202b"};
    for (std::size_t format = 0; format < slither::format_names.size(); ++format) {
        seeds.push_back(slither::written(seed_entry(), static_cast<slither::Format>(format)));
    }
    return seeds;
}

void read_slither(std::string_view text) {
    for (const slither::Entry& entry : entries_in(text)) {
        const auto format = static_cast<slither::Format>(text.size() % slither::format_names.size());
        const std::string written = slither::heading_of(entry, format) + slither::written(entry, format);
        require_round_trip([&] {
            return std::ranges::equal(entries_in(written), std::array{entry.puzzle}, {}, &slither::Entry::puzzle);
        });
    }
}

void read_slither_json(std::string_view text) {
    entries_from([&](const slither::EntrySink& sink) { commands::read_json_entries(text, sink); });
}

void read_slither_solution(std::string_view text) {
    static const slither::Puzzle puzzle = seed_entry().puzzle;
    static_cast<void>(slither::review(puzzle, slither::read_solution(text, puzzle)));
}

// The first line is the judge's input, and the rest the contestant's output.
void read_p145(std::string_view text) {
    const std::size_t end = text.find('\n') + 1;
    const slither::p145::Verdict verdict =
        slither::p145::judge({"in", std::string{text.substr(0, end)}}, {"out", std::string{text.substr(end)}},
                             {"ans", ""}, slither::p145::Scoring::log, small_budget());
    require(verdict.score >= 0 && verdict.score <= 100, "a score is from 0 to 100");
    if (verdict.status != slither::p145::Verdict::Status::points) throw InputError{verdict.line};
}

void read_placements(std::string_view text) {
    stones::SortedResults sorted;
    for (const Line& line : lines_of(text)) {
        if (!stones::count_in(line.text)) sorted.add(stones::canonical({stones::read_placement(line.text), {}}));
    }
}

Seeds board_seeds() {
    const stones::Board board = commands::right_boards_in({"", "(1),(3,2),(-2,1)"}).at(0);
    Seeds seeds{"Two boards\nfirst: (1,2,1); (1,-1,1),(-1,2)\n", "1,,\n3,2,\n,,1\n"};
    for (std::size_t format = 0; format < stones::format_names.size(); ++format) {
        seeds.push_back(stones::written(board, static_cast<stones::Format>(format)));
    }
    return seeds;
}

void read_boards(std::string_view text) {
    for (const stones::Board& board : commands::right_boards_in({"", std::string{text}})) {
        const auto [least, greatest] = stones::bounds_of(board);
        if (stones::distance(least, greatest) > 100) continue;
        const auto format = static_cast<stones::Format>(text.size() % stones::format_names.size());
        require_round_trip([&] {
            return stones::canonical(commands::right_boards_in({"", stones::written(board, format)}).at(0)) ==
                   stones::canonical(board);
        });
    }
}

// With its checksum made right, as a careless script or a faulty release might write it.
std::string resealed(std::string_view checkpoint) {
    const std::string body = std::string{checkpoint.substr(0, checkpoint.rfind(R"(,"checksum")"))};
    const std::string whole = body + "}";
    return fmt::format(R"({},"checksum":"{:016x}"}})", body, checksum(std::as_bytes(std::span{whole})));
}

void read_checkpoint(std::string_view text) {
    stones::Proof proof = commands::proof_in(resealed(text));
    require_round_trip([&] { return commands::proof_in(commands::checkpoint_of(proof)).job == proof.job; });
    if (proof.is_finished()) static_cast<void>(stones::merged({&proof, 1}));
    if (proof.job.ones != 4) return;
    until_stopped([&] { stones::prove(proof, small_budget(), [] { throw Interrupted{}; }); });
}

// As the verbs that show stored results do.
void read_data_folder(const std::filesystem::path& folder) {
    static const hex::Problem problem = hex::read_problem(example("hive.json"));
    const commands::Context context{.budget = small_budget(), .cache = {}, .data = folder};
    const std::vector<storage::Run> runs = commands::latest_hex_runs(2, context);
    for (const storage::Run& run : runs) {
        static_cast<void>(commands::json_of(run) + commands::json_of(commands::compared(runs[0], run)));
    }
    static_cast<void>(commands::hex_merge({.problems = {problem}, .solutions = {}}, {}, true, context));
    for (const commands::Record& record : commands::stones_records({}, 3, 2, context)) {
        static_cast<void>(commands::json_of(record));
    }
}

void read_database(std::string_view bytes) {
    const TemporaryFolder folder;
    testing::write_file(folder / "results.sqlite", bytes);
    try {
        read_data_folder(folder.path());
    } catch (const CheckFailure& failure) {
        throw InputError{failure.what()};
    }
}

// SQLite refuses most changes to its bytes, so this puts texts straight into rows. Form feeds part them.
void read_rows(std::string_view text) {
    std::array<std::string, 4> parts;
    for (std::string& part : parts) {
        part = text.substr(0, text.find('\f'));
        text.remove_prefix(std::min(text.size(), part.size() + 1));
    }
    const auto& [board, name, changes, answer] = parts;
    const TemporaryFolder folder;
    testing::write_file(folder / "results.sqlite", sample("results.sqlite"));
    storage::Runs runs{folder.path(), "hex", {}};
    storage::Run run = runs.latest(1).at(0);
    run.problems.at(0).name += name;
    run.command = run.changes = changes;
    runs.add(run, {&answer, 1});
    storage::Results results{folder.path(), nullptr};
    storage::Result result = results.best("stones", "3", 1).at(0);
    result.answer = board;
    ++result.score;
    results.add({&result, 1});
    try {
        read_data_folder(folder.path());
    } catch (const CheckFailure&) {
        return;  // no board of three ones has that score
    }
    require(false, "a board under a wrong score is refused");
}

void read_hex_problem(std::string_view text) {
    const hex::Problem problem = hex::read_problem(text);
    require_round_trip([&] { return hex::written(hex::read_problem(hex::written(problem))) == hex::written(problem); });
    const hex::Phrases phrases;
    const hex::PhraseCounter counter{phrases};
    static_cast<void>(hex::Judge{problem, counter}.replay(problem.seeds.at(0), "ppdalbbkllllllllllaaaaaaaadlllll"));
}

void judge_on_example(std::span<const hex::Solution> solutions, const hex::Phrases& phrases) {
    static const hex::Problem problem = hex::read_problem(example("hive.json"));
    const hex::PhraseCounter counter{phrases};
    for (const hex::Solution& solution : solutions) {
        require(hex::Judge{problem, counter}.replay(solution.seed, solution.commands).score >= 0,
                "no score is below 0");
    }
}

void read_phrases(std::string_view text) {
    static const std::vector<hex::Solution> solutions = hex::read_solutions(example("hive-games.json"));
    hex::Phrases phrases;
    hex::add_phrases_of_file(text, phrases);
    judge_on_example(solutions, phrases);
}

void read_elements(std::string_view text) {
    std::string title;
    for (const elevator::Element& element : elevator::read_elements(text, elevator::usual_floors, &title)) {
        require(std::max(element.generator, element.chip) <= elevator::usual_floors, "items are in the building");
    }
}

constexpr std::array all_readers{
    Reader{"pc-fumen", read_fumen,
           []() -> Seeds {
               return {"v115@vhFRQJUGJKJJvMJTNJGBJ", "https://fumen.zui.jp/?v115@9gD8DeF8CeG8BeH8CeC8JeAgH",
                       pc::fumen_of(
                           std::vector<pc::Page>(2, {{}, pc::Pose{pc::Piece::O, 0, {4, 0}}, "#Q=[T](O)S é", false}))};
           }},
    Reader{"pc-field", read_field,
           []() -> Seeds {
               return {"525184", "My field\n4\nJ_________\nJJJ____XXX\n", "##________/###___####",
                       "v115@vhFRQJUGJKJJvMJTNJGBJ#1:2"};
           }},
    Reader{"pc-pattern", read_pattern,
           []() -> Seeds {
               return {"T,*p4", "[^SZ]!;'[[IL]JO]p2,(*p3)'", "*p4{T<[SZ]&&!(I=1||0-2:/^L/)}", "I,<file>\f*p2\nOO"};
           }},
    Reader{"pc-kicks", read_kicks, kick_seeds},
    Reader{"pc-weights", [](std::string_view text) { static_cast<void>(pc::read_weights(text)); },
           [] { return Seeds{example("weights.txt")}; }},
    Reader{"pc-tree", read_tree,
           [] {
               return Seeds{
                   "init_hash=206677983231\ndata=[222784110591,0,4,[null,[1047955226623,1,1,[null,null,"
                   "[[0],[1099511627775,2]],null,null,[-1,-1,1],null]],[-1,-1,2],null,null,[-1,-1,2],null]]"};
           }},
    Reader{"pc-batch", read_queries, [] { return Seeds{example("queries.txt"), "queue,bag\nOTJLISO,1\n"}; }},
    Reader{"pc-wishes", read_wishes, [] { return Seeds{"LS,^S", "!T && (S || /T.*O/)"}; }},
    Reader{"pc-hydra", read_dialogue, [] { return Seeds{"-m 1\n-f 525184\n-s 11\nIIOJLSTZIOJ 7\n-s 7 OTJLISO TZ"}; }},
    Reader{"pc-graph", read_graph, [] { return Seeds{std::string(12, '\0')}; }},
    Reader{"table", read_table, table_seeds},
    Reader{"slither", read_slither, slither_seeds},
    Reader{"slither-task", [](std::string_view text) { entries_in(text, seed_size); },
           [] { return Seeds{"name a3a3a22c12a32c11a3c\n"}; }},
    Reader{"slither-json", read_slither_json,
           [] { return Seeds{R"({"name":"a","rows":1,"cols":2,"cells":"3.","inside":"11"})"}; }},
    Reader{"slither-solution", read_slither_solution,
           [] {
               return Seeds{"10101\n11111\n00001\n01111\n01011\n",
                            slither::written(seed_entry(), slither::Format::drawing)};
           }},
    Reader{"slither-145", read_p145,
           [] { return Seeds{"0\n" + example("p145-mode0.txt"), "1\n" + example("p145-mode1.txt")}; }},
    Reader{"stones-batch", read_placements, [] { return Seeds{example("stones.txt"), "(0, 0), (+2, -2)"}; }},
    Reader{"stones-boards", read_boards, board_seeds},
    Reader{"stones-checkpoint", read_checkpoint, [] { return Seeds{sample("unfinished.json")}; }},
    Reader{"database", read_database, [] { return Seeds{sample("results.sqlite")}; }},
    Reader{"database-rows", read_rows,
           [] { return Seeds{"(1,2,1)\f0\fdiff --git a/x b/x\n+y\n\f" + example("hive-games.json")}; }},
    Reader{"hex-problem", read_hex_problem, [] { return Seeds{example("hive.json")}; }},
    Reader{"hex-solutions", [](std::string_view text) { judge_on_example(hex::read_solutions(text), {"ei!"}); },
           [] { return Seeds{example("hive-games.json")}; }},
    Reader{"hex-phrases", read_phrases, [] { return Seeds{example("phrases.txt"), "\" ei! \"\n"}; }},
    Reader{"elevator", read_elements,
           [] {
               return Seeds{example("elevator.txt"), "```text\nMy input\n" + example("elevator.txt"),
                            "11x1 23x4 # pairs"};
           }},
    Reader{"request", run_request, request_seeds},
};

}  // namespace

std::span<const Reader> readers() {
    return all_readers;
}

bool accepts(const Reader& reader, std::string_view bytes) {
    try {
        reader.read(bytes);
        return true;
    } catch (const InputError&) {
        return false;
    } catch (const LimitError&) {
        return false;
    } catch (const UnusableTable&) {
        return false;
    }
}

}  // namespace unvex::fuzz
