#include <unvex/commands/pc_known.hpp>

#include <fmt/core.h>

#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/pc/known/percent.hpp>
#include <unvex/pc/known/saves.hpp>
#include <unvex/pc/known/set_cover.hpp>

namespace unvex::commands {
namespace {

Gallery gallery_of(Known& known, pc::WithOrders with_orders, const Budget& budget) {
    Gallery gallery{pc::Grid{known.task.filled}, known.task.lines, std::move(known.pattern.queues), {}, {}};
    gallery.solutions = pc::solutions_of(known.task, gallery.queues, with_orders, budget);
    gallery.won = pc::covered_by_any(gallery.solutions, gallery.queues);
    return gallery;
}

void keep_only(std::span<const std::size_t> indices, std::vector<pc::KnownSolution>& solutions) {
    std::vector<pc::KnownSolution> kept;
    for (const std::size_t index : indices) kept.push_back(std::move(solutions[index]));
    solutions = std::move(kept);
}

std::vector<pc::Wish> wishes_of(const SavesRequest& request) {
    std::vector<pc::Wish> wishes;
    for (const std::string& text : request.wishes) {
        std::ranges::move(read_named("the wish", [&] { return pc::read_wishes(text); }), std::back_inserter(wishes));
    }
    return wishes;
}

pc::LastBag last_bag_of(const SavesRequest& request, const pc::Pattern& pattern) {
    if (!request.last_bag && pattern.last_bag) return *pattern.last_bag;
    if (!request.last_bag) throw InputError{"the pattern does not show where the last bag starts: give --last-bag"};
    const unsigned drawn = *request.last_bag;
    for (const pc::Queue queue : pattern.queues.all) {
        const std::string last = pc::sorted_letters(pc::counts_of(queue, std::min(drawn, pattern.queues.length)));
        if (last.size() == drawn && std::ranges::adjacent_find(last) == last.end()) continue;
        throw InputError{fmt::format("the last {} pieces of {} cannot come from one bag", drawn,
                                     pc::letters_of(queue, pattern.queues.length))};
    }
    return {pc::PieceSet::all(), drawn};
}

void add_branches(const PercentAnswer& answer, std::span<const pc::Queue> queues, const std::string& pieces,
                  unsigned depth, std::vector<PercentAnswer::Branch>& branches) {
    const auto place = static_cast<unsigned>(pieces.size());
    if (place == std::min(depth, answer.queues.length)) return;
    for (const pc::Piece piece : pc::players_order) {
        const auto some = std::ranges::equal_range(
            queues, piece, {}, [&](pc::Queue queue) { return pc::piece_at(queue, answer.queues.length, place); });
        if (some.empty()) continue;
        const auto first = static_cast<std::size_t>(some.data() - answer.queues.all.data());
        PercentAnswer::Branch branch{pieces + pc::letter_of(piece), 0, some.size()};
        for (std::size_t queue = first; queue < first + some.size(); ++queue) {
            branch.wins += answer.won.contains(queue) ? 1U : 0U;
        }
        branches.push_back(branch);
        add_branches(answer, some, branch.pieces, depth, branches);
    }
}

}  // namespace

std::vector<PercentAnswer::Branch> PercentAnswer::by_first_pieces(unsigned depth) const {
    std::vector<Branch> branches;
    add_branches(*this, queues.all, "", depth, branches);
    return branches;
}

std::vector<std::string> PercentAnswer::failing(std::size_t most) const {
    std::vector<std::string> letters;
    for (std::size_t queue = 0; queue < queues.all.size() && letters.size() < most; ++queue) {
        if (!won.contains(queue)) letters.push_back(pc::letters_of(queues.all[queue], queues.length));
    }
    return letters;
}

PercentAnswer pc_percent(const Situation& situation, const Context& context) {
    const Budget& budget = context.budget;
    Known known = read_known(situation, budget);
    pc::QueueSet won = pc::winnable_queues(known.task, known.pattern.queues, budget, context.progress);
    return {std::move(known.pattern.queues), std::move(won)};
}

std::string Gallery::fumen_of(const pc::KnownSolution& solution, bool glued) const {
    const pc::Build build = build_of(solution);
    return pc::fumen_of(glued ? build.glued(solution.poses) : std::vector{build.unglued()});
}

std::vector<std::string> Gallery::fumens(bool glued) const {
    std::vector<std::string> texts;
    texts.reserve(solutions.size());
    for (const pc::KnownSolution& solution : solutions) texts.push_back(fumen_of(solution, glued));
    return texts;
}

std::string Gallery::fumen_of_all() const {
    std::vector<pc::Page> pages;
    pages.reserve(solutions.size());
    for (const pc::KnownSolution& solution : solutions) pages.push_back(build_of(solution).unglued());
    return pc::fumen_of(pages.empty() ? std::vector{pc::Page{field}} : pages);
}

PathAnswer pc_path(const PathRequest& request, const Context& context) {
    const Budget& budget = context.budget;
    Known known = read_known(request.situation, budget);
    PathAnswer answer{gallery_of(known, request.with_orders, budget)};
    std::vector<pc::KnownSolution>& solutions = answer.gallery.solutions;
    const pc::Saves saves{solutions, answer.gallery.queues, {}};
    for (const pc::Piece piece : pc::all_pieces) answer.unused[id(piece)] = saves.leaving(piece).size();

    std::vector<pc::CoverSet> sets(solutions.size());
    std::ranges::transform(solutions, sets.begin(),
                           [](const pc::KnownSolution& solution) { return pc::CoverSet{&solution.covered}; });
    const std::vector<std::size_t> minimal = pc::undominated(sets, budget);
    answer.unique = solutions.size();
    answer.minimal = minimal.size();
    if (request.only_minimal) keep_only(minimal, solutions);
    return answer;
}

SavesAnswer pc_saves(const SavesRequest& request, const Context& context) {
    const Budget& budget = context.budget;
    const std::vector<pc::Wish> wishes = wishes_of(request);
    Known known = read_known(request.situation, budget);
    const pc::LastBag last_bag = last_bag_of(request, known.pattern);
    const Gallery gallery = gallery_of(known, pc::WithOrders::no, budget);
    const pc::Saves saves{gallery.solutions, gallery.queues, last_bag};

    SavesAnswer answer{gallery.won.size(), gallery.queues.all.size(), {}, saves.counts()};
    pc::QueueSet granted{answer.total};
    for (const pc::Wish& wish : wishes) {
        const pc::QueueSet granting = saves.granting(wish);
        const std::size_t before = granted.size();
        granted |= granting;
        answer.chances.push_back({wish.text, granting.size(), granted.size() - before});
    }
    return answer;
}

MinimalsAnswer pc_minimals(const SavesRequest& request, const Context& context) {
    const Budget& budget = context.budget;
    const std::vector<pc::Wish> wishes = wishes_of(request);
    Known known = read_known(request.situation, budget);
    const pc::LastBag last_bag = wishes.empty() ? pc::LastBag{} : last_bag_of(request, known.pattern);
    MinimalsAnswer answer{gallery_of(known, pc::WithOrders::no, budget)};
    std::vector<pc::KnownSolution>& solutions = answer.gallery.solutions;
    if (!wishes.empty()) {
        std::vector<pc::QueueSet> covered = pc::Saves{solutions, answer.gallery.queues, last_bag}.best_covered(wishes);
        for (std::size_t index = 0; index < solutions.size(); ++index) {
            solutions[index].covered = std::move(covered[index]);
        }
        answer.gallery.won = pc::covered_by_any(solutions, answer.gallery.queues);
    }

    std::vector<pc::CoverSet> sets(solutions.size());
    std::ranges::transform(solutions, sets.begin(), [](const pc::KnownSolution& solution) {
        return pc::CoverSet{&solution.covered, solution.soft_drops};
    });
    const pc::LeastCover cover = pc::least_cover(sets, budget);
    answer.unique = solutions.size();
    answer.lower_bound = cover.lower_bound;
    answer.is_easiest = cover.is_easiest;
    keep_only(cover.sets, solutions);
    return answer;
}

}  // namespace unvex::commands
