#pragma once

#include <string>

#include <unvex/commands/pc_known_json.hpp>

namespace unvex::cli {

[[nodiscard]] std::string text_of(const commands::PercentAnswer& answer, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::PathAnswer& answer, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::MinimalsAnswer& answer, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::Gallery& gallery, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::SavesAnswer& answer, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::CoverAnswer& answer, const commands::Extent& extent);
[[nodiscard]] std::string text_of(const commands::Converted& converted, const commands::Extent& extent);

}  // namespace unvex::cli
