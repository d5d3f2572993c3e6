#include "fuzz/requests.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <unvex/server/events.hpp>
#include <unvex/server/job.hpp>

namespace unvex::fuzz {
namespace {

struct Seed {
    std::string_view path;
    std::string_view members;
};

// Only these verbs are run, since the others use the table or the results database.
constexpr std::array seeds{
    Seed{"pc/percent", R"("field":"XXXXXX____/XXXXXX____","pattern":"*p3","lines":2,"kicks":"tetrio","hold":false)"},
    Seed{"pc/path", R"("field":"XXXXXX____/XXXXXX____","pattern":"[IOL]p3","lines":2,"drop":"hard")"},
    Seed{"pc/minimals", R"("field":"XXXXXX____/XXXXXX____","pattern":"*p3","lines":2)"},
    Seed{"pc/saves", R"("field":"XXXXXX____/XXXXXX____","pattern":"*p3","lines":2)"},
    Seed{"pc/cover", R"("field":["v115@vhBRQJUGJ"],"pattern":"*p3","mode":"b2b")"},
    Seed{"pc/setup", R"("field":"IIII______/IIII______","fill":"I","pattern":"*p3")"},
    Seed{"pc/fumen", R"("field":"v115@vhBRQJUGJ","page":1,"rows":6)"},
    Seed{"slither/solve", R"("puzzles":"a 3 3 3...2....")"},
    Seed{"slither/count", R"("puzzles":"slither/3/3/3h2")"},
    Seed{"slither/list", R"("puzzles":"3.\n..","limit":2)"},
    Seed{"slither/sample", R"("puzzles":"3..\n...","count":2,"seed":1)"},
    Seed{"slither/generate", R"("size":"4x3","difficulty":"hard","seed":1)"},
    Seed{"slither/minimize", R"("puzzles":"a 2 2 2222","seed":1)"},
    Seed{"slither/ambiguity", R"("puzzles":"3x3t0:3c2d")"},
    Seed{"slither/rate", R"("puzzles":"a 2 2 2222")"},
    Seed{"slither/hint", R"("puzzles":"a 2 2 2222","steps":3)"},
    Seed{"slither/verify", R"("puzzles":"a 2 2 2222","solution":"11 11")"},
    Seed{"stones/score", R"("placements":"0 0 2 2 90 -7")"},
    Seed{"stones/verify", R"-("boards":"(1,-1,1),(-1,2)")-"},
    Seed{"hex/show", R"("phrase":["ei!"],"files":["{\"id\":1,\"width\":3,\"height\":3,\"filled\":[],)"
                     R"(\"sourceLength\":2,\"sourceSeeds\":[0],\"units\":[{\"members\":[{\"x\":0,\"y\":0}],)"
                     R"(\"pivot\":{\"x\":0,\"y\":0}}]}","[{\"problemId\":1,\"seed\":0,\"solution\":\"ei!aa\"}]"])"},
    Seed{"elevator/solve", R"("pairs":"12x1 11x1","floors":3,"capacity":2,"plan":true)"}};

verbs::Verb verb_at(std::string_view path) {
    for (const verbs::Family& family : verbs::families) {
        for (const verbs::Verb& verb : family.verbs()) {
            if (path == fmt::format("{}/{}", family.name, verb.name)) return verb;
        }
    }
    throw std::logic_error{"a seed names no verb"};
}

}  // namespace

void run_request(std::string_view bytes) {
    const std::string_view path = bytes.substr(0, bytes.find(' '));
    if (std::ranges::count(seeds, path, &Seed::path) == 0) throw InputError{"this verb is not fuzzed"};
    server::Job job{verb_at(path)};
    try {
        job.start(path, bytes.substr(path.size()), {.seconds = 0.2, .megabytes = 64});
    } catch (const server::Refusal& refusal) {
        throw InputError{refusal.what()};
    }
    std::string reply;
    for (server::Outbox::Part part; !part.is_last; reply += part.text) part = job.next_part();
    if (reply.find(R"({"event":"error","status":500)") != std::string::npos) throw std::logic_error{reply};
    if (job.status == verbs::ExitStatus::bad_input) throw InputError{reply};
}

std::vector<std::string> request_seeds() {
    std::vector<std::string> requests;
    for (const Seed& seed : seeds) {
        for (const char* picture : {"svg", "html"}) {
            requests.push_back(fmt::format(R"({} {{{},"picture":"{}"}})", seed.path, seed.members, picture));
        }
    }
    return requests;
}

}  // namespace unvex::fuzz
