#pragma once

// Slow to compile, so only the files that write JSON include it.

#include <string>

#include <nlohmann/json.hpp>

namespace unvex::commands {

using Json = nlohmann::ordered_json;

[[nodiscard]] inline std::string one_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace unvex::commands
