#include <unvex/server/pages.hpp>

namespace unvex::server {
namespace {

std::optional<Page> file_in(std::string_view path, std::string_view folder, std::span<const picture::Asset> assets) {
    if (!path.starts_with(folder)) return std::nullopt;
    const auto text = picture::asset_named(path.substr(folder.size()), assets);
    if (!text || path.ends_with(".html")) return std::nullopt;
    if (path.ends_with(".svg")) return Page{std::string{*text}, "image/svg+xml"};
    return Page{std::string{*text},
                path.ends_with(".css") ? "text/css; charset=utf-8" : "text/javascript; charset=utf-8"};
}

}  // namespace

std::optional<Page> page_at(std::string_view path) {
    if (auto file = file_in(path, "/viewers/", picture::viewer_assets())) return file;
    if (auto file = file_in(path, "/workbench/", workbench_assets())) return file;
    if (!path.starts_with('/') || path == "/frame") return std::nullopt;
    const auto body =
        picture::asset_named(std::string{path == "/" ? "home" : path.substr(1)} + ".html", workbench_assets());
    if (!body) return std::nullopt;
    constexpr std::string_view mark = "<!-- page -->";
    std::string frame{picture::asset_named("frame.html", workbench_assets()).value_or(mark)};
    return Page{frame.replace(frame.find(mark), mark.size(), *body), "text/html; charset=utf-8"};
}

}  // namespace unvex::server
