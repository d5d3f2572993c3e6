#pragma once

// The lines of a reply that are no answers. Each is one JSON object with an `event`, and ends in a newline.

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include <unvex/verbs/caller.hpp>

namespace unvex::server {

// Why a request, or a part of it, has no answer.
struct Refusal : std::runtime_error {
    Refusal(int status_code, const std::string& cause, std::string option_at_fault = "", std::string limit_met = "")
        : runtime_error{cause},
          http_status{status_code},
          option{std::move(option_at_fault)},
          limit{std::move(limit_met)} {}

    int http_status;
    std::string option;
    std::string limit;
};

[[nodiscard]] std::string error_event(const Refusal& refusal);
[[nodiscard]] std::string message_event(std::string_view text);
[[nodiscard]] std::string progress_event(std::string_view stage, std::uint64_t done, std::uint64_t total);
[[nodiscard]] std::string picture_event(std::string_view markup);

}  // namespace unvex::server
