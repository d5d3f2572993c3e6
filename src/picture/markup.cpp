#include <unvex/picture/markup.hpp>

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unvex/picture/assets.hpp>

namespace unvex::picture {
namespace {

// One byte that is no UTF-8, or one of the last two characters of the first plane, makes a whole SVG file unreadable.
std::string fit_for_xml(std::string_view text) {
    using nlohmann::json;
    auto valid = json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
    for (const std::string_view forbidden : {"\uFFFE", "\uFFFF"}) {
        for (std::size_t at = valid.find(forbidden); at != std::string::npos; at = valid.find(forbidden, at)) {
            valid.replace(at, forbidden.size(), "\uFFFD");
        }
    }
    return valid;
}

}  // namespace

void Markup::put(std::string_view text) {
    std::string mended;
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte > 0x7f; })) text = mended = fit_for_xml(text);
    for (const char letter : text) {
        switch (letter) {
            case '&': text_ += "&amp;"; break;
            case '<': text_ += "&lt;"; break;
            case '>': text_ += "&gt;"; break;
            case '"': text_ += "&quot;"; break;
            case '\'': text_ += "&#39;"; break;
            default: text_ += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
}

void Markup::put(double number) {
    text_ += fmt::format("{:.1f}", number);
}

Markup& Markup::add_asset(std::string_view name) {
    text_ += asset_named(name, viewer_assets()).value_or("");
    return *this;
}

}  // namespace unvex::picture
