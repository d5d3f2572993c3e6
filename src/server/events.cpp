#include <unvex/server/events.hpp>

#include <unvex/commands/json.hpp>

namespace unvex::server {

using commands::Json;
using commands::one_line;

std::string error_event(const Refusal& refusal) {
    Json json{{"event", "error"}, {"status", refusal.http_status}, {"message", refusal.what()}};
    if (!refusal.option.empty()) json["option"] = refusal.option;
    if (!refusal.limit.empty()) json["limit"] = refusal.limit;
    return one_line(json) + "\n";
}

std::string message_event(std::string_view text) {
    return one_line({{"event", "message"}, {"message", text}}) + "\n";
}

std::string progress_event(std::string_view stage, std::uint64_t done, std::uint64_t total) {
    return one_line({{"event", "progress"}, {"stage", stage}, {"done", done}, {"total", total}}) + "\n";
}

std::string picture_event(std::string_view markup) {
    return one_line({{"event", "picture"}, {"markup", markup}}) + "\n";
}

}  // namespace unvex::server
