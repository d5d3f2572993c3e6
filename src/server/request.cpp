#include <unvex/server/request.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <unvex/commands/json.hpp>
#include <unvex/core/text.hpp>
#include <unvex/server/events.hpp>

namespace unvex::server {
namespace {

using commands::Json;
using verbs::Option;

constexpr int bad_request = 400;

Json object_in(std::string_view body) {
    constexpr std::size_t most_values = 100'000;
    constexpr std::size_t most_members = 100;
    std::size_t values = 0;
    std::size_t members = 0;
    // Refusing as it parses keeps the time and the memory in proportion to the body.
    const auto watch = [&](int depth, Json::parse_event_t event, const Json&) {
        if ((event == Json::parse_event_t::object_start && depth > 0) ||
            (event == Json::parse_event_t::array_start && depth != 1)) {
            throw Refusal{bad_request, "the body is one object of texts, numbers, truth values and lists of those"};
        }
        members += event == Json::parse_event_t::key ? 1 : 0;
        if (++values > most_values || members > most_members) {
            throw Refusal{bad_request, "the body is past the limit of 100 members and 100,000 values", "", "body"};
        }
        return true;
    };
    try {
        Json object = trimmed(body).empty() ? Json::object() : Json::parse(body, watch);
        if (object.is_object()) return object;
    } catch (const Json::parse_error& error) {
        throw Refusal{bad_request, fmt::format("the body is no JSON: see byte {}", error.byte)};
    } catch (const Json::exception&) {
        throw Refusal{bad_request, "the body has a number that is out of range"};
    }
    throw Refusal{bad_request, "the body is no JSON object"};
}

// Returns the value as text.
std::string give(const Option& option, const Json& value, const std::string& name) {
    std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    try {
        option.take(option.kind == Option::Kind::input ? verbs::Source{name, text} : verbs::Source{text});
    } catch (const InputError& error) {
        throw Refusal{bad_request, fmt::format("{}: {}", option.key, error.what()), option.key};
    }
    return text;
}

std::vector<std::string_view> keys_of(const verbs::Form& form) {
    std::vector<std::string_view> keys;
    for (const Option& option : form.options) {
        if (!option.key.empty()) keys.emplace_back(option.key);
    }
    return keys;
}

std::string give_all(const Option& option, const Json& values) {
    constexpr std::size_t longest_recorded = 60;
    if (values.is_array() && !option.is_list) {
        throw Refusal{bad_request, option.key + ": this is one value, and no list", option.key};
    }
    std::string words;
    std::size_t place = 0;
    // To the library, a lone value is a list of one, and null an empty one.
    for (const Json& value : values) {
        const std::string text =
            give(option, value, values.size() > 1 ? fmt::format("{} {}", option.key, ++place) : option.key);
        const bool is_short = text.size() <= longest_recorded && option.kind != Option::Kind::input;
        words += fmt::format(" {}={}", option.key, is_short ? text : "...");
    }
    return words;
}

}  // namespace

std::string fill_in(const verbs::Form& form, std::string_view body) {
    const Json object = object_in(body);
    std::string words;
    for (const auto& [key, values] : object.items()) {
        const auto option = std::ranges::find(form.options, key, &Option::key);
        if (key.empty() || option == form.options.end()) {
            throw Refusal{bad_request, fmt::format("{} is none of this verb's options: {}", in_quotes(key),
                                                   fmt::join(keys_of(form), ", "))};
        }
        words += give_all(*option, values);
    }
    for (const Option& option : form.options) {
        const auto given = object.find(option.key);
        if (option.is_required && (given == object.end() || given->empty())) {
            throw Refusal{bad_request, option.key + ": this is required", option.key};
        }
    }
    return words;
}

std::string description_of(std::string_view path, std::string_view summary, const verbs::Form& form) {
    constexpr std::array<std::string_view, 4> kinds{"boolean", "boolean", "value", "contents"};
    Json options = Json::object();
    for (const Option& option : form.options) {
        if (option.key.empty()) continue;
        options[option.key] = {{"kind", kinds[static_cast<std::size_t>(option.kind)]},
                               {"list", option.is_list},
                               {"required", option.is_required},
                               {"help", option.help}};
    }
    return commands::one_line({{"path", path}, {"summary", summary}, {"options", options}}) + "\n";
}

}  // namespace unvex::server
