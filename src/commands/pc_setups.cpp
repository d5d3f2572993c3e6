#include <unvex/commands/pc_setups.hpp>

#include <fmt/core.h>

#include <unvex/commands/pc_fumen.hpp>
#include <unvex/core/text.hpp>
#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/formats/notation.hpp>

namespace unvex::commands {
namespace {

using pc::Page;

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

}  // namespace unvex::commands
