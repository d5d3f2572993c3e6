#pragma once

// Files of `web/` that are built into the programs: see cmake/embed.cmake.

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

namespace unvex::picture {

struct Asset {
    std::string_view name;
    std::string_view text;
};

[[nodiscard]] std::span<const Asset> viewer_assets();

[[nodiscard]] inline std::optional<std::string_view> asset_named(std::string_view name, std::span<const Asset> assets) {
    const auto asset = std::ranges::find(assets, name, &Asset::name);
    return asset == assets.end() ? std::nullopt : std::optional{asset->text};
}

}  // namespace unvex::picture
