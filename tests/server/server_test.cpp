// The JSON API, through a server of the test's own.

#include <csignal>
#include <thread>

#include <nlohmann/json.hpp>

#include "support/fixtures.hpp"
#include "support/web_server.hpp"

namespace unvex::testing {
namespace {

using nlohmann::json;
using ::testing::Not;

constexpr const char* small_job = R"({"pairs":"11x1"})";
constexpr const char* endless_job = R"({"n":9,"threads":1})";

std::vector<json> lines_in(const std::string& body) {
    std::vector<json> lines;
    std::istringstream stream{body};
    for (std::string line; std::getline(stream, line);) lines.push_back(json::parse(line));
    return lines;
}

class Web : public ProgramTest {
protected:
    [[nodiscard]] WebServer started(const std::string& options = "") const { return {options, folder.path(), cache}; }

    // `detail` is the option at fault, or the limit that was met.
    static void expect_error(const httplib::Response& reply, int status, const std::string& cause,
                             const json& detail = json::object()) {
        SCOPED_TRACE(reply.body);
        const json error = lines_in(reply.body).back();
        EXPECT_EQ(error["event"], "error");
        EXPECT_EQ(error["status"], status);
        EXPECT_THAT(error["message"].get<std::string>(), HasSubstr(cause));
        for (const auto& [key, value] : detail.items()) EXPECT_EQ(error.value(key, ""), value.get<std::string>());
    }
};

TEST_F(Web, AnswersAsTheCommandLineDoes) {
    const WebServer server = started();
    EXPECT_EQ(server.address(), "http://127.0.0.1:" + std::to_string(server.port()) + "/\n");
    const std::string problem = contents_of(project_folder() / "examples/hive.json");
    const std::string games = contents_of(project_folder() / "examples/hive-games.json");
    write_file(folder / "problem", problem);
    write_file(folder / "games", games);
    write_file(folder / "puzzles", "a 1 2 3.\nb 1 1 0\n");
    const std::vector<std::tuple<std::string, json, std::string>> cases{
        {"pc/chance",
         {{"queue", "OTJLISO"}, {"bag", 1}, {"moves", true}, {"two_line", false}},
         "pc chance OTJLISO 1 --moves"},
        {"pc/percent",
         {{"field", "XXXXXX____/XXXXXX____"}, {"lines", 2}, {"pattern", {"*p2", "O,O"}}, {"hold", false}},
         "pc percent -t XXXXXX____/XXXXXX____ -c 2 -p '*p2' -p O,O -H avoid"},
        {"slither/solve", {{"puzzles", "a 1 2 3.\nb 1 1 0"}, {"size", nullptr}}, "slither solve puzzles"},
        {"stones/prove", {{"n", 2}, {"all", true}}, "stones prove 2 --all"},
        {"hex/score", {{"files", {problem, games}}, {"phrase", "ei!"}}, "hex score problem games -p 'ei!'"},
        // It is streamed in many parts.
        {"elevator/solve", {{"pairs", "11x20000"}, {"plan", true}}, "elevator solve --pairs 11x20000 --plan"}};
    for (const auto& [verb, body, line] : cases) {
        const httplib::Response reply = server.post(verb, body.dump());
        EXPECT_EQ(reply.status, 200) << reply.body;
        EXPECT_TRUE(reply.body == shell("unvex " + line + " --json").out) << line;
    }
}

TEST_F(Web, SendsThePictureThatTheCommandLineWrites) {
    ASSERT_EQ(shell("unvex elevator solve --pairs 11x1 --picture plan.html").status, 0);
    const auto lines = lines_in(started().post("elevator/solve", R"({"pairs":"11x1","picture":"html"})").body);
    EXPECT_EQ(lines.back()["markup"].get<std::string>(), contents_of(folder / "plan.html"));
}

TEST_F(Web, RefusesAForeignHostOrOrigin) {
    const WebServer server = started();
    const std::string port = ":" + std::to_string(server.port());
    for (const httplib::Headers& headers : std::vector<httplib::Headers>{{{"Host", "example.test" + port}},
                                                                         {{"Host", "127.0.0.1.example.test" + port}},
                                                                         {{"Host", "localhost:1"}},
                                                                         {{"Origin", "http://example.test"}},
                                                                         {{"Origin", "http://localhost:1"}},
                                                                         {{"Origin", "null"}}}) {
        EXPECT_EQ(server.client().Get("/pc", headers)->status, 403);
        expect_error(server.post("stones/records", "", headers), 403, headers.begin()->first);
    }
    EXPECT_FALSE(exists(folder / "data"));
    const httplib::Headers own{{"Host", "localhost" + port}, {"Origin", "http://localhost" + port}};
    const httplib::Response reply = server.post("elevator/solve", small_job, own);
    EXPECT_EQ(reply.status, 200);
    EXPECT_EQ(reply.get_header_value("Connection"), "close");
}

TEST_F(Web, LetsNoRequestNameAFile) {
    const WebServer server = started();
    write_file(folder / "queues.txt", "O");
    write_file(folder / "secret", "a 1 1 4");
    const json clear{{"field", "XXXXXXXX__/XXXXXXXX__"}, {"lines", 2}, {"pattern", "O"}};
    const auto with = [&](const std::string& key, const std::string& value) {
        json body = clear;
        body[key] = value;
        return server.post("pc/path", body.dump());
    };
    expect_error(with("pattern", "<queues.txt>"), 400, "cannot name a file");
    expect_error(with("kicks", "./secret"), 400, "none of srs");
    expect_error(with("out", "written"), 400, "none of this verb's options");
    expect_error(with("patterns_path", "queues.txt"), 400, "none of this verb's options");
    expect_error(with("", "written"), 400, "none of this verb's options");
    expect_error(with("picture", "written.svg"), 400, "none of svg");
    expect_error(server.post("stones/prove", R"({"n":2,"checkpoint":"written"})"), 400, "none of this verb's options");
    EXPECT_THAT(server.post("slither/solve", R"({"puzzles":"secret"})").body, Not(HasSubstr("unique")));
    EXPECT_EQ(server.post("pc/table/export", "").status, 404);
    for (const char* path : {"/secret", "/workbench/../secret", "/viewers/%2e%2e/secret"}) {
        EXPECT_EQ(server.client().Get(path)->status, 404) << path;
    }
    EXPECT_EQ(shell("ls").out, "queues.txt\nsecret\n");
}

TEST_F(Web, NamesTheOptionAtFault) {
    const WebServer server = started();
    const httplib::Response reply = server.post("pc/chance", R"({"queue":"OTQ","bag":"7"})");
    EXPECT_EQ(reply.status, 400);
    expect_error(reply, 400, "OTQ", {{"option", "queue"}});
    expect_error(server.post("stones/prove", "{}"), 400, "required", {{"option", "n"}});
    expect_error(server.post("stones/prove", R"({"n":[2,3]})"), 400, "no list", {{"option", "n"}});
    expect_error(server.post("stones/prove", R"({"n":2.5})"), 400, "whole number", {{"option", "n"}});
    expect_error(server.post("elevator/solve", R"({"pairs":"99x1"})"), 400, "floor", {{"option", "pairs"}});
    for (const char* body : {"{", "[]", "3", R"({"n":1e999})", R"({"n":{"a":1}})", R"({"n":[[1]]})"}) {
        expect_error(server.post("stones/prove", body), 400, "the body");
    }
    // A bad line costs the others nothing.
    const httplib::Response mixed = server.post("stones/score", R"({"placements":"0 0 2 2\n0 0 0 0"})");
    EXPECT_EQ(mixed.status, 200);
    EXPECT_EQ(lines_in(mixed.body).front()["score"], 16);
    expect_error(mixed, 400, "placements:2", {{"option", "placements"}});
}

TEST_F(Web, SaysWhichLimitWasMet) {
    const WebServer server = started("--time 0.5 --memory 8");
    expect_error(server.post("slither/solve", std::string(33 << 20, ' ')), 413, "32 MB", {{"limit", "body"}});
    expect_error(server.post("stones/hunt", R"({"n":9,"time":1})"), 422, "0.5 s", {{"limit", "time"}});
    expect_error(server.post("stones/hunt", R"({"n":9,"memory":9})"), 422, "8 MB", {{"limit", "memory"}});
    expect_error(server.post("slither/design145", R"({"mode":0})"), 422, "0.5 s", {{"limit", "time"}});
    const WebServer patient = started("--memory 8");
    expect_error(patient.post("pc/chance", R"({"queue":"IJ","bag":5})"), 422, "8 MB", {{"limit", "memory"}});
}

TEST_F(Web, StopsAJobWhenAllTogetherHaveTooMuchMemory) {
    const WebServer server = started("--total-memory 2");
    expect_error(server.post("stones/hunt", R"({"n":9,"threads":1,"memory":100})"), 422, "together",
                 {{"limit", "memory"}});
}

TEST_F(Web, FreesTheSeatOfAnAbandonedJob) {
    const WebServer server = started("--jobs 1");
    bool was_full = false;
    server.abandon("stones/hunt", endless_job, [&] {
        expect_error(server.post("elevator/solve", small_job), 429, "1 jobs", {{"limit", "jobs"}});
        was_full = true;
    });
    EXPECT_TRUE(was_full);
    // Left alone, the hunt would keep it for a minute.
    const double deadline = now() + 30;
    while (server.post("elevator/solve", small_job).status != 200) {
        ASSERT_LT(now(), deadline);
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
}

TEST_F(Web, StopsOnASignalWithAJobInHandAndSharesNoPort) {
    WebServer server = started();
    expect_refusal("unvex web --port " + std::to_string(server.port()), 2, "in use");
    Outcome outcome;
    server.abandon("stones/hunt", endless_job, [&] {
        server.process().signal(SIGTERM);
        outcome = server.process().finish();
    });
    EXPECT_EQ(outcome.status, 130);
    EXPECT_LT(outcome.seconds, 30);
}

TEST_F(Web, HasEveryVerbAndOptionInItsManual) {
    const std::string manual = contents_of(project_folder() / "docs/api.md");
    const std::vector<json> verbs = lines_in(started().client().Get("/api")->body);
    EXPECT_GT(verbs.size(), 30);
    for (const json& verb : verbs) {
        const std::size_t row = manual.find("| `" + verb["path"].get<std::string>().substr(5) + "` |");
        ASSERT_NE(row, std::string::npos) << verb["path"];
        const std::string cells = manual.substr(row, manual.find('\n', row) - row);
        for (const auto& [key, option] : verb["options"].items()) {
            const bool is_common = key == "threads" || key == "time" || key == "memory" || key == "progress";
            EXPECT_TRUE(is_common || cells.find("`" + key + "`") != std::string::npos) << verb["path"] << " " << key;
        }
    }
}

}  // namespace
}  // namespace unvex::testing
