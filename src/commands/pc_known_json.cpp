#include <unvex/commands/pc_known_json.hpp>

#include <fmt/core.h>

#include <unvex/commands/json.hpp>
#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/formats/notation.hpp>

namespace unvex::commands {
namespace {

Json share_of(std::size_t wins, std::size_t total, bool is_proved = true) {
    return {{"wins", std::to_string(wins)}, {"total", std::to_string(total)}, {"status", status_of(is_proved)}};
}

Json share_of(const Gallery& gallery, bool is_proved = true) {
    return share_of(gallery.won.size(), gallery.queues.all.size(), is_proved);
}

// The list is written directly, since it can be long and holds only letters and digits.
std::string with_solutions(const Json& head, const Gallery& gallery, const Extent& extent) {
    std::string text = one_line(head);
    text.back() = ',';
    text += R"("solutions":[)";
    const std::vector<std::string> fumens = gallery.fumens(extent.glued);
    for (std::size_t index = 0; index < fumens.size(); ++index) {
        const pc::KnownSolution& solution = gallery.solutions[index];
        std::string order;
        for (const pc::Placement& placement : solution.placements) order += pc::letter_of(placement.piece);
        text += fmt::format(R"({}{{"fumen":"{}","order":"{}","wins":"{}","soft_drops":{}}})", index == 0 ? "" : ",",
                            fumens[index], order, solution.covered.size(), solution.soft_drops);
    }
    return text + "]}";
}

}  // namespace

std::string json_of(const PercentAnswer& answer, const Extent& extent) {
    Json json = share_of(answer.won.size(), answer.queues.all.size());
    Json& branches = json["first_pieces"] = Json::array();
    for (const auto& [pieces, wins, total] : answer.by_first_pieces(extent.first_pieces)) {
        branches.push_back({{"pieces", pieces}, {"wins", std::to_string(wins)}, {"total", std::to_string(total)}});
    }
    json["failing"] = answer.failing(extent.failing);
    return one_line(json);
}

std::string json_of(const PathAnswer& answer, const Extent& extent) {
    Json json = share_of(answer.gallery);
    json["unique"] = std::to_string(answer.unique);
    json["minimal"] = std::to_string(answer.minimal);
    for (const pc::Piece piece : pc::players_order) {
        json["unused"][std::string{pc::letter_of(piece)}] = std::to_string(answer.unused[id(piece)]);
    }
    return with_solutions(json, answer.gallery, extent);
}

std::string json_of(const MinimalsAnswer& answer, const Extent& extent) {
    Json json = share_of(answer.gallery, answer.is_proved());
    json["count"] = std::to_string(answer.gallery.solutions.size());
    json["lower_bound"] = std::to_string(answer.lower_bound);
    json["easiest"] = answer.is_easiest;
    json["unique"] = std::to_string(answer.unique);
    json["fumen"] = answer.gallery.fumen_of_all();
    return with_solutions(json, answer.gallery, extent);
}

std::string json_of(const Gallery& gallery, const Extent& extent) {
    Json json = share_of(gallery);
    json["count"] = std::to_string(gallery.solutions.size());
    return with_solutions(json, gallery, extent);
}

std::string json_of(const SavesAnswer& answer, const Extent& /*extent*/) {
    Json json = share_of(answer.wins, answer.total);
    Json& wishes = json["wishes"] = Json::array();
    for (const auto& [wish, wins, as_best] : answer.chances) {
        wishes.push_back({{"wish", wish}, {"wins", std::to_string(wins)}, {"as_best", std::to_string(as_best)}});
    }
    Json& saves = json["saves"] = Json::object();
    for (const auto& [save, wins] : answer.saves) saves[save] = std::to_string(wins);
    return one_line(json);
}

std::string json_of(const CoverAnswer& answer, const Extent& /*extent*/) {
    Json json = share_of(answer.any, answer.queues.all.size());
    json["any"] = std::to_string(answer.any);
    json["all"] = std::to_string(answer.all);
    for (std::size_t index = 0; index < answer.fumens.size(); ++index) {
        json["setups"].push_back(
            {{"fumen", answer.fumens[index]}, {"wins", std::to_string(answer.covered[index].size())}});
    }
    return one_line(json);
}

std::string json_of(const Converted& converted, const Extent& /*extent*/) {
    Json json{{"fumen", pc::fumen_of(converted.pages)}};
    for (const pc::Page& page : converted.pages) {
        const pc::Grid grid = page.with_piece();
        Json& entry = json["pages"].emplace_back(Json{{"drawing", grid.drawing(0)}, {"comment", page.comment}});
        if (grid.height() <= pc::Field::height) {
            entry["hash"] = std::to_string(pc::Field{grid.hash()}.after_filling(0).hash());
        }
        if (const std::optional<pc::Pose>& pose = page.piece) {
            entry["piece"] = {{"piece", std::string{pc::letter_of(pose->piece)}},
                              {"facing", std::string{"NESW"[pose->orientation]}},
                              {"x", pose->centre.x},
                              {"y", pose->centre.y},
                              {"locks", page.locks}};
        }
    }
    return one_line(json);
}

}  // namespace unvex::commands
