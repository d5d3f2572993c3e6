#pragma once

#include <string>

#include <unvex/commands/pc_known_json.hpp>

namespace unvex::verbs {

// `61.19% (514/840)`
[[nodiscard]] std::string share_text(std::size_t wins, std::size_t total);
// `as TILJ with 1 soft drop`
[[nodiscard]] std::string order_text(const pc::Page& unglued, const pc::KnownSolution& solution);

// The lines that an answer starts with.
[[nodiscard]] std::string success_text(std::size_t wins, std::size_t total);
[[nodiscard]] std::string heading_of(const commands::PathAnswer& answer);
[[nodiscard]] std::string heading_of(const commands::MinimalsAnswer& answer);
[[nodiscard]] std::string heading_of(const commands::Gallery& gallery);

[[nodiscard]] std::string text_of(const commands::PercentAnswer& answer, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::PathAnswer& answer, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::MinimalsAnswer& answer, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::Gallery& gallery, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::SavesAnswer& answer, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::CoverAnswer& answer, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::Converted& converted, const commands::Extent& extent);

}  // namespace unvex::verbs
