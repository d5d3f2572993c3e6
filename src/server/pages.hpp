#pragma once

// The workbench's files, which are built in. Nothing is served from the disk.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <unvex/picture/assets.hpp>

namespace unvex::server {

[[nodiscard]] std::span<const picture::Asset> workbench_assets();

struct Page {
    std::string text;
    std::string type;
};

// `/`, `/pc` and the like, or a file under `/workbench/` or `/viewers/`.
[[nodiscard]] std::optional<Page> page_at(std::string_view path);

}  // namespace unvex::server
