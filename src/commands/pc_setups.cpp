#include <unvex/commands/pc_setups.hpp>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/formats/notation.hpp>

namespace unvex::commands {
namespace {

using pc::Page;

// A file of several fumens gives an input for each.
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

// A glued fumen is one, and an unglued one has one on each page.
std::vector<pc::Build> builds_of(std::span<const Page> pages, const std::string& name, const pc::Movement& movement,
                                 const Budget& budget) {
    return read_named(name, [&] {
        if (is_glued(pages)) return std::vector{pc::build_of(pages)};
        std::vector<pc::Build> builds;
        for (const Page& page : pages) builds.push_back(pc::glue(page.with_piece(), {movement.kicks}, budget));
        return builds;
    });
}

pc::Demands demands_of(const CoverRequest& request) {
    using enum pc::Demands::Feat;
    const std::map<std::string, pc::Demands> modes{
        {"NORMAL", {}},           {"TETRIS", {tetris}}, {"TETRIS-END", {tetris_last}}, {"B2B", {back_to_back}},
        {"TSM", {t_spin}},        {"ANY", {t_spin}},    {"TSS", {full_t_spin, 1}},     {"TSD", {full_t_spin, 2}},
        {"TST", {full_t_spin, 3}}};
    const std::string mode = upper_case(request.mode);
    pc::Demands demands;
    if (mode.size() > 1 && mode[0] >= '1' && mode[0] <= '4' && (mode.substr(1) == "L" || mode.substr(1) == "L-OR-PC")) {
        demands = {none, mode[0] - '0', mode.size() > 2};
    } else if (modes.contains(mode)) {
        demands = modes.at(mode);
    } else {
        throw InputError{
            fmt::format("the mode {} is none of normal, tetris, tetris-end, b2b, tsm, tss, tsd, tst, 1L to 4L, "
                        "1L-or-pc to 4L-or-pc",
                        in_quotes(request.mode))};
    }
    demands.most_soft_drops = request.most_soft_drops;
    demands.most_clears = request.most_clears;
    return demands;
}

std::uint64_t cells_of(const std::optional<std::string>& colour, const pc::Grid& grid) {
    constexpr pc::PerPiece<std::string_view> names{"CYAN", "BLUE", "ORANGE", "YELLOW", "GREEN", "PURPLE", "RED"};
    const std::string name = upper_case(colour.value_or("NONE"));
    for (const pc::Piece piece : pc::all_pieces) {
        if (name == names[id(piece)] || name == std::string{pc::letter_of(piece)}) {
            return grid.hash(pc::letter_of(piece));
        }
    }
    if (name == "NONE") return 0;
    throw InputError{fmt::format("the colour {} is no piece's letter", in_quotes(colour.value_or("")))};
}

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

CoverAnswer pc_cover(const CoverRequest& request, const Context& context) {
    const Budget& budget = context.budget;
    const pc::Play play = play_of(request.situation.rules);
    const pc::Demands demands = demands_of(request);
    CoverAnswer answer{pattern_of(request.situation, pc::longest_queue + 1, budget).queues, {}, {}};
    pc::Coverer coverer{answer.queues, play, demands, budget};
    pc::QueueSet any{answer.queues.all.size()};
    const auto add = [&](const pc::Build& build, std::string fumen, const std::string& name) {
        answer.fumens.push_back(std::move(fumen));
        answer.covered.push_back(read_named(name, [&] { return coverer.queues_that_build(build); }));
        if (request.by_priority) answer.covered.back() -= any;
        any |= answer.covered.back();
        budget.require_memory(answer.queues.all.size() * (64 + answer.covered.size()) / 8, "the covered queues");
    };
    for (const Input& input : one_by_one(request.setups, budget)) {
        budget.check();
        const std::vector<Page> pages = pages_of(input);
        for (const pc::Build& build : builds_of(pages, input.name, play.movement, budget)) {
            add(build, pc::fumen_of(is_glued(pages) ? pages : build.glued()), input.name);
            if (request.with_mirrors) add(build.mirrored(), pc::fumen_of(build.mirrored().glued()), input.name);
        }
    }
    answer.any = any.size();
    for (const pc::QueueSet& some : answer.covered) any &= some;
    answer.all = any.size();
    return answer;
}

Gallery pc_setup(const SetupRequest& request, const Context& context) {
    const Budget& budget = context.budget;
    Situation situation = request.situation;
    const pc::Grid grid = read_grid(situation);
    if (grid.height() > pc::most_lines) {
        throw InputError{fmt::format("the shape is {} rows high, and the limit is {}", grid.height(), pc::most_lines)};
    }
    const std::uint64_t required = cells_of(request.fill, grid);
    const std::uint64_t free = cells_of(request.free, grid);
    const std::uint64_t margin = (cells_of(request.margin, grid) | free) & ~required;
    if (required == 0) throw InputError{fmt::format("no cell has the colour {} to fill", in_quotes(request.fill))};
    if (margin == 0 && std::popcount(required) % int{pc::cells_per_piece} != 0) {
        throw InputError{fmt::format("the {} cells to fill are not a multiple of 4, and there is no --margin",
                                     std::popcount(required))};
    }
    const pc::Task task{grid.height(), grid.hash() & ~required & ~margin, required, margin, play_of(situation.rules)};

    // No more pieces than fit can matter, and one in hold.
    const auto most_pieces =
        static_cast<unsigned>(std::popcount(required | margin)) / unsigned{pc::cells_per_piece} + 1;
    Gallery gallery{pc::Grid{task.filled}, task.lines, pattern_of(situation, most_pieces, budget).queues, {}, {}};
    gallery.solutions = pc::solutions_of(task, gallery.queues, pc::WithOrders::yes, budget);
    std::erase_if(gallery.solutions, [&](const pc::KnownSolution& solution) {
        return request.exclude != SetupRequest::Exclude::none &&
               pc::has_holes(gallery.build_of(solution).unglued().grid.hash(), free,
                             request.exclude == SetupRequest::Exclude::strict_holes);
    });
    gallery.won = pc::covered_by_any(gallery.solutions, gallery.queues);
    return gallery;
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
