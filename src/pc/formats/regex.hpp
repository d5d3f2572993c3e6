#pragma once

#include <memory>
#include <string_view>

namespace re2 {
class RE2;
}

namespace unvex::pc {

// Ignores letter case, and takes time in proportion to the text.
class Regex {
public:
    // Throws InputError.
    explicit Regex(std::string_view expression);

    [[nodiscard]] bool is_found_in(std::string_view text) const;

private:
    std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace unvex::pc
