#include <unvex/commands/pc_fumen.hpp>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/known/cover.hpp>

namespace unvex::commands {
namespace {

using pc::Page;

Converted converted(std::vector<Page> pages, FumenRequest::Form form) {
    using enum FumenRequest::Form;
    Converted result{std::move(pages), {}};
    if (form != text && form != hash) result.lines = {pc::fumen_of(result.pages)};
    if (form == link) result.lines[0] = pc::link_to(result.lines[0]);
    for (const Page& page : form == hash ? std::span{result.pages} : std::span<Page>{}) {
        const pc::Grid grid = page.with_piece();
        if (grid.height() > pc::Field::height) {
            throw InputError{fmt::format("a hash holds 4 rows, and the field has {}", grid.height())};
        }
        result.lines.push_back(std::to_string(pc::Field{grid.hash()}.after_filling(0).hash()));
    }
    return result;
}

}  // namespace

std::vector<Input> one_by_one(std::span<const Input> inputs, const Budget& budget) {
    std::vector<Input> all;
    for (const Input& input : inputs) {
        budget.require_memory(8 * input.text.size(), "reading the fumens");
        const std::vector<Line> lines = read_named(input.name, [&] { return whole_lines_of(input.text); });
        std::vector<Input> fumens;
        for (const auto& [number, whole] : lines) {
            budget.check();
            const std::string_view line = trimmed(whole);
            const std::string name = lines.size() > 1 ? fmt::format("{}:{}", input.name, number) : input.name;
            for (const std::string_view word : fields_of(line, " \t,;")) {
                if (!line.starts_with('#') && pc::has_fumen(word)) fumens.push_back({name, std::string{word}});
            }
        }
        if (fumens.size() <= 1) fumens = {input};
        std::ranges::move(fumens, std::back_inserter(all));
    }
    return all;
}

std::vector<Page> pages_of(const Input& input) {
    return read_named(input.name, [&] { return pc::read_field_text(input.text).pages; });
}

bool is_glued(std::span<const Page> pages) {
    return std::ranges::any_of(pages, [](const Page& page) { return page.piece && page.locks; });
}

std::vector<pc::Build> builds_of(std::span<const Page> pages, const std::string& name, const pc::Movement& movement,
                                 const Budget& budget) {
    return read_named(name, [&] {
        if (is_glued(pages)) return std::vector{pc::build_of(pages)};
        std::vector<pc::Build> builds;
        for (const Page& page : pages) builds.push_back(pc::glue(page.with_piece(), {movement.kicks}, budget));
        return builds;
    });
}

void pc_fumen(const FumenRequest& request, const std::function<void(const Converted&)>& sink, const Context& context) {
    using enum FumenRequest::Form;
    const Budget& budget = context.budget;
    std::vector<Page> joined;
    const auto give = [&](std::vector<Page> pages) {
        if (!request.joins) return sink(converted(std::move(pages), request.form));
        return static_cast<void>(std::ranges::move(pages, std::back_inserter(joined)));
    };
    const pc::Movement movement = play_of(request.rules).movement;
    for (const Input& input : one_by_one(request.fields, budget)) {
        budget.check();
        budget.require_memory(2 * sizeof(Page) * joined.size(), "joining the pages");
        std::vector<Page> pages = pages_of(input);
        if (const std::optional<std::size_t> page = request.page) {
            if (*page == 0 || *page > pages.size()) {
                throw InputError{
                    located(input.name, 0, fmt::format("there is no page {}, only {}", *page, pages.size()))};
            }
            pages = {pages[*page - 1]};
        }
        if (request.form != glued && (request.form != unglued || !is_glued(pages))) {
            give(std::move(pages));
            continue;
        }
        for (const pc::Build& build : builds_of(pages, input.name, movement, budget)) {
            give(request.form == glued ? build.glued() : std::vector{build.unglued()});
        }
    }
    if (request.joins) sink(converted(std::move(joined), request.form));
}

}  // namespace unvex::commands
