#include <unvex/pc/formats/regex.hpp>

#include <fmt/core.h>
#include <re2/re2.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/text.hpp>

namespace unvex::pc {

Regex::Regex(std::string_view expression) {
    // The time to compile one grows faster than its length.
    constexpr std::size_t longest = 1000;
    if (expression.size() > longest) {
        throw InputError{fmt::format("a regular expression may have {} characters", longest)};
    }
    RE2::Options options{RE2::Quiet};
    options.set_case_sensitive(false);
    compiled_ = std::make_shared<const RE2>(re2::StringPiece{expression.data(), expression.size()}, options);
    if (!compiled_->ok()) throw InputError{"the regular expression is wrong at " + in_quotes(compiled_->error_arg())};
}

bool Regex::is_found_in(std::string_view text) const {
    return RE2::PartialMatch({text.data(), text.size()}, *compiled_);
}

}  // namespace unvex::pc
