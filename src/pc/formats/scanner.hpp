#pragma once

// Reads the small languages that players type: patterns, their filters, and wishes for a save.

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include <unvex/pc/formats/regex.hpp>
#include <unvex/pc/rules.hpp>

namespace unvex::pc {

// Blanks between tokens are skipped.
class Scanner {
public:
    // The text must outlive it.
    explicit Scanner(std::string_view text) : text_{text} {}

    // Throws InputError, with the text and a mark under this place.
    [[noreturn]] void refuse(std::string_view cause) const;

    [[nodiscard]] std::string_view rest();
    [[nodiscard]] bool sees(std::string_view token) { return rest().starts_with(token); }
    bool takes(std::string_view token);
    void expect(std::string_view token);

    [[nodiscard]] std::optional<Piece> takes_piece();
    [[nodiscard]] std::optional<unsigned> takes_number(std::size_t most_digits);

    // Up to `end`, which is taken too.
    [[nodiscard]] std::string_view take_until(char end);

    // After its first `/`.
    [[nodiscard]] Regex take_regex();

    // Counts one level of nesting while it lives.
    class Nested {
    public:
        explicit Nested(Scanner& scanner);
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() { --scanner_.depth_; }

    private:
        Scanner& scanner_;
    };

private:
    std::string_view text_;
    std::size_t place_ = 0;
    unsigned depth_ = 0;
};

template <typename Subject>
using Condition = std::function<bool(const Subject&)>;

// Terms joined by `&&` and `||`, from left to right, as the community's scripts read them. read_plain(read_term)
// reads a term that is neither negated nor in parentheses, and may call read_term() for one that it applies to.
template <typename Subject, typename ReadPlain>
Condition<Subject> read_condition(Scanner& scanner, const ReadPlain& read_plain) {
    const std::function<Condition<Subject>()> read_term = [&]() -> Condition<Subject> {
        const Scanner::Nested nested{scanner};
        if (scanner.takes("!")) return std::not_fn(read_term());
        if (!scanner.takes("(")) return read_plain(read_term);
        Condition<Subject> inner = read_condition<Subject>(scanner, read_plain);
        scanner.expect(")");
        return inner;
    };
    // With each, whether it is joined by `||`.
    std::vector<std::pair<bool, Condition<Subject>>> terms{{true, read_term()}};
    for (bool is_or = false; (is_or = scanner.takes("||")) || scanner.takes("&&");) {
        terms.emplace_back(is_or, read_term());
    }
    return [terms = std::move(terms)](const Subject& subject) {
        bool holds = false;
        for (const auto& [is_or, term] : terms) holds = holds == is_or ? holds : term(subject);
        return holds;
    };
}

}  // namespace unvex::pc
