#include "calls.hpp"

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/hex/formats.hpp>
#include <unvex/server/request.hpp>
#include <unvex/verbs/verbs.hpp>

#include "support/hex_samples.hpp"

namespace unvex::bench {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::atomic<bool> never = false;

class InProcess : public verbs::Caller {
public:
    explicit InProcess(const Call& call) : Caller{never} {
        const std::size_t slash = call.verb.find('/');
        const auto& family = *std::ranges::find(verbs::families, call.verb.substr(0, slash), &verbs::Family::name);
        std::string name = call.verb.substr(slash + 1);
        std::ranges::replace(name, '/', ' ');
        const verbs::Verbs all = family.verbs();
        std::ranges::find(all, name, &verbs::Verb::name)->fill(form);
        form.add_common(options);
        options.json = true;
    }

    void print(std::string_view text) override { answers += text; }
    void message(std::string_view /*text*/) override {}
    void complain(verbs::ExitStatus /*failure*/, std::string_view cause) override {
        throw InputError{std::string{cause}};
    }
    void show_sheet() override {}

    verbs::Form form;
    std::string answers;

protected:
    void show_progress(std::string_view /*stage*/, std::uint64_t /*done*/, std::uint64_t /*total*/) override {}
};

std::string repeated(std::size_t times, const std::function<std::string()>& line) {
    std::string text;
    for (std::size_t time = 0; time < times; ++time) text.append(line()).append("\n");
    return text;
}

class CallMaker {
public:
    CallMaker(std::uint64_t seed, fs::path folder) : random_{seed}, folder_{std::move(folder)} {}

    std::vector<Call> calls;

    void add_pc() {
        const std::string bag = shuffled("IJLOSTZ");
        const std::string late = flat_setup(4, random_, folder_);
        const std::string early = flat_setup(2, random_, folder_);
        add("pc/chance", "four pieces placed", {{"queue", bag.substr(0, 5)}, {"bag", 2}, {"field", late}});
        add("pc/chance", "first clear, every move", {{"queue", bag}, {"bag", 7}, {"moves", true}});
        add("pc/tree", "four pieces placed", {{"queue", bag.substr(0, 5)}, {"bag", 2}, {"field", late}});
        add("pc/tree", "first clear, see 5", {{"queue", bag.substr(0, 5)}, {"bag", 2}});
        for (const char* verb : {"pc/percent", "pc/path", "pc/minimals", "pc/saves"}) {
            add(verb, "four pieces, *p7", {{"field", late}, {"pattern", "*p7"}});
            add(verb, "two pieces, 5,040 queues", {{"field", early}, {"pattern", "T,I,*p7"}});
        }
        const json solutions =
            json::parse(call_in_process({"pc/path", "", {{"field", early}, {"pattern", "T,I,*p7"}}}))["solutions"];
        for (const std::size_t count : {1U, 1000U}) {
            const std::string fumens =
                repeated(count, [&] { return solutions[random_() % solutions.size()]["fumen"].get<std::string>(); });
            add("pc/cover", fmt::format("{} set-ups", count), {{"field", fumens}, {"pattern", "*p7,*"}});
            add("pc/fumen", fmt::format("{} to glue", count), {{"field", fumens}, {"to", "glued"}});
        }
        add("pc/setup", "three pieces",
            {{"field", "IIII______/IIII______/IIII______"}, {"fill", "I"}, {"pattern", "*p7"}});
        add("pc/setup", "with a margin",
            {{"field", "OOOOOO____/IIIIOOO___/IIIIIOO___/IIIIIIO___"},
             {"fill", "I"},
             {"margin", "O"},
             {"pattern", "*p7"}});
        add("pc/table/verify", "", json::object());
    }

    void add_slither() {
        for (const char* size : {"10x10", "30x30"}) {
            add("slither/generate", size, {{"size", size}, {"difficulty", "hard"}, {"seed", small_seed()}});
            const json made = json::parse(call_in_process(calls.back()));
            std::string cells = made["cells"];
            const auto puzzle = [&] {
                return fmt::format("p {} {} {}", made["rows"].dump(), made["cols"].dump(), cells);
            };
            for (const char* verb : {"solve", "count", "rate", "convert", "minimize"}) {
                add(fmt::format("slither/{}", verb), size, {{"puzzles", puzzle()}});
            }
            add("slither/hint", fmt::format("{}, 100 steps", size), {{"puzzles", puzzle()}, {"steps", 100}});
            add("slither/verify", size, {{"puzzles", puzzle()}, {"solution", made["inside"]}});
            for (int dropped = 0; dropped < 3;) {
                dropped += std::exchange(cells[random_() % cells.size()], '.') == '.' ? 0 : 1;
            }
            const std::string loose = fmt::format("{} less three clues", size);
            add("slither/ambiguity", loose, {{"puzzles", puzzle()}});
            add("slither/list", loose, {{"puzzles", puzzle()}, {"limit", 100}});
            add("slither/sample", loose, {{"puzzles", puzzle()}, {"count", 100}, {"seed", small_seed()}});
        }
        for (const int moves : {5000, 50'000}) {
            add("slither/design145", fmt::format("{} moves", moves),
                {{"mode", 0}, {"moves", moves}, {"seed", small_seed()}});
            const json board = json::parse(call_in_process(calls.back()))["output"];
            add("slither/check145", fmt::format("the board of {} moves", moves),
                {{"in", "0"}, {"out", board}, {"ans", "0"}});
        }
    }

    void add_stones() {
        for (const std::size_t count : {1U, 100'000U}) {
            const auto placement = [&] {
                return fmt::format("0 0 {} 2 {} {}", random_() % 3, 3 + random_() % 4, random_() % 7);
            };
            add("stones/score", fmt::format("{} of three ones", count), {{"placements", repeated(count, placement)}});
            add("stones/verify", fmt::format("{} boards", count),
                {{"boards", repeated(count, [] { return "(1,-1,1),(-1,2);"; })}});
        }
        for (const int ones : {3, 4}) {
            add("stones/prove", std::to_string(ones), {{"n", ones}});
            json shards;
            for (const int shard : {1, 2}) {
                const std::string file = fmt::format("shard-{}-{}", ones, shard);
                static_cast<void>(
                    run_unvex(fmt::format("stones prove {} --shard {}/2 --checkpoint {}", ones, shard, file), folder_));
                shards.push_back(testing::contents_of(folder_ / file));
            }
            add("stones/merge", fmt::format("two shards of {}", ones), {{"shards", shards}});
        }
        for (const int ones : {5, 16}) {
            add("stones/hunt", fmt::format("{} ones, 12 searches", ones),
                {{"n", ones}, {"searches", 12}, {"seed", small_seed()}});
        }
        add("stones/extend", "to 6 ones", {{"n", 6}, {"distance_rule", true}});
        add("stones/records", "", json::object());
    }

    void add_hex() {
        for (const auto& [side, units] : {std::pair{10, 20U}, {30, 400U}}) {
            const std::string size = fmt::format("{0}x{0}, {1} units", side, units);
            const std::string problem = hex::written(testing::random_problem(side, side, units, random_));
            add("hex/play", size, {{"files", problem}, {"width", 8}, {"phrase", {"ei!", "ia! ia!"}}});
            json games = json::array();
            std::istringstream lines{call_in_process(calls.back())};
            for (std::string line; std::getline(lines, line);) games.push_back(json::parse(line));
            for (const char* verb : {"hex/score", "hex/show", "hex/merge"}) {
                add(verb, size, {{"files", {problem, games.dump()}}, {"phrase", "ei!"}});
            }
        }
        add("hex/history", "", json::object());
    }

    void add_elevator() {
        const auto pairs = [&](unsigned most) {
            return fmt::format("11x{} 22x{} 33x{}", 1 + random_() % most, 1 + random_() % most, 1 + random_() % most);
        };
        add("elevator/solve", "a few pairs", {{"pairs", pairs(3)}, {"plan", true}});
        add("elevator/solve", "thousands of pairs", {{"pairs", pairs(5000)}, {"plan", true}});
        add("elevator/solve", "five floors", {{"pairs", pairs(3)}, {"floors", 5}});
    }

private:
    void add(std::string verb, std::string size, json options) {
        options["threads"] = 1;
        calls.push_back({std::move(verb), std::move(size), std::move(options)});
    }

    std::uint64_t small_seed() { return random_() % 1'000'000; }

    std::string shuffled(std::string letters) {
        for (std::size_t left = letters.size(); left > 1; --left) {
            std::swap(letters[left - 1], letters[random_() % left]);
        }
        return letters;
    }

    Random random_;
    fs::path folder_;
};

void append_words(const verbs::Option& option, const json& value, const fs::path& folder,
                  std::vector<std::string>& words) {
    if (option.names.starts_with('-')) words.push_back(option.names.substr(0, option.names.find(',')));
    if (value.is_boolean()) return;
    words.push_back(value.is_string() ? value.get<std::string>() : value.dump());
    if (option.kind != verbs::Option::Kind::input) return;
    const std::string file = fmt::format("input-{}.txt", words.size());
    testing::write_file(folder / file, std::exchange(words.back(), file));
}

}  // namespace

std::vector<Call> calls_of_every_verb(std::uint64_t seed, const fs::path& folder) {
    CallMaker maker{seed, folder};
    maker.add_pc();
    maker.add_slither();
    maker.add_stones();
    maker.add_hex();
    maker.add_elevator();
    return std::move(maker.calls);
}

std::string call_in_process(const Call& call) {
    InProcess caller{call};
    static_cast<void>(server::fill_in(caller.form, call.options.dump()));
    caller.perform(caller.form.run);
    return std::move(caller.answers);
}

std::vector<std::string> words_of(const Call& call, const fs::path& folder) {
    std::vector<std::string> words{UNVEX_PROGRAM};
    for (const std::string_view word : fields_of(call.verb, "/")) words.emplace_back(word);
    const InProcess caller{call};
    for (const verbs::Option& option : caller.form.options) {
        for (const json& value : call.options.value(option.key, json{})) append_words(option, value, folder, words);
    }
    words.emplace_back("--json");
    return words;
}

}  // namespace unvex::bench
