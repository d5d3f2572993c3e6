#include <unvex/stones/hunt/beam.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

#include <unvex/stones/hunt/choices.hpp>

namespace unvex::stones {
namespace {

constexpr unsigned leaves_per_check = 4096;
constexpr std::size_t numbers_of_kinship = 20;

// No known board comes near this many numbers for each one.
constexpr unsigned numbers_per_one = 14;

std::uint32_t mixed(std::uint64_t bits) {
    return static_cast<std::uint32_t>((bits * 0x9e3779b97f4a7c15 >> 20) * 0xc2b2ae3d27d4eb4f >> 32);
}

std::uint32_t with_ones_of(Field::Move move, std::uint32_t placement) {
    Field::for_each_one(move, [&](Field::Spot one) { placement += mixed(one); });
    return placement;
}

}  // namespace

Beam::Beam(unsigned ones, const Budget& budget, const std::atomic<bool>& is_over)
    : ones_{ones},
      highest_{numbers_per_one * ones},
      budget_{budget},
      is_over_{is_over},
      field_{highest_},
      rivals_(ones + 1) {}

int Beam::favour_of(Field::Move move) const {
    return move.ones == 0 ? 0
                          : static_cast<int>(mixed(salt_ + with_ones_of(move, 0)) *
                                                 static_cast<std::uint64_t>(settings_.favour * Ranking::unit) >>
                                             32);
}

std::size_t Beam::widest() const {
    const std::size_t bytes_per_width = 4 * (highest_ * sizeof(Node) + 8 * sizeof(Candidate));
    return std::clamp<std::size_t>(budget_.memory / 2 / bytes_per_width, 1, 1'000'000);
}

void Beam::play(Field::Move move) {
    field_.play(move);
    placements_.push_back({with_ones_of(move, placements_.back().hash), placements_.back().favour + favour_of(move)});
}

void Beam::take_back() {
    field_.take_back();
    placements_.pop_back();
}

void Beam::go_to(unsigned leaf) {
    const std::size_t depth = trail_.size();
    trail_.resize(levels_.size(), ~0U);
    std::size_t shared = levels_.size() - 1;
    for (unsigned node = leaf; trail_[shared] != node; --shared) {
        trail_[shared] = node;
        node = levels_[shared][node].parent;
    }
    for (std::size_t level = depth - 1; level > shared; --level) take_back();
    for (std::size_t level = shared + 1; level < levels_.size(); ++level) play(levels_[level][trail_[level]].move);
}

// From the highest rank down, in steps that are small beside the noise.
void Beam::sort_roughly(std::vector<Candidate>& candidates) {
    constexpr int steps = 1024;
    const int highest = std::ranges::max(candidates, {}, &Candidate::rank).rank;
    const auto step_of = [&](const Candidate& candidate) {
        return static_cast<std::size_t>(std::min((highest - candidate.rank) / 128, steps - 1));
    };
    std::array<unsigned, steps> starts{};
    for (const Candidate& candidate : candidates) ++starts[step_of(candidate)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    sorted_.resize(candidates.size());
    for (const Candidate& candidate : candidates) sorted_[starts[step_of(candidate)]++] = candidate;
    candidates.swap(sorted_);
}

void Beam::thin(Rivals& rivals) {
    std::vector<Candidate>& candidates = rivals.candidates;
    if (candidates.size() <= settings_.width) return;
    sort_roughly(candidates);
    crowds_.assign(std::bit_ceil(candidates.size()), 0);
    families_.assign(crowds_.size(), 0);
    const auto crowding = static_cast<int>(settings_.crowding * Ranking::unit);
    const auto kinship = static_cast<int>(settings_.kinship * Ranking::unit);
    const auto doublings = [](std::vector<std::uint32_t>& counts, std::uint32_t hash) {
        return static_cast<int>(std::bit_width(counts[hash & (counts.size() - 1)]++));
    };
    for (Candidate& candidate : candidates) {
        candidate.crowded_rank = candidate.rank - crowding * doublings(crowds_, candidate.placement) -
                                 kinship * doublings(families_, candidate.earlier_placement);
    }
    const auto last = candidates.begin() + static_cast<std::ptrdiff_t>(settings_.width) - 1;
    std::ranges::nth_element(candidates, last, std::greater{}, &Candidate::crowded_rank);
    rivals.threshold = last->crowded_rank;
    candidates.resize(settings_.width);
}

void Beam::expand(unsigned leaf, int rank, const Ranking& ranking, std::uint64_t luck) {
    const auto noise = static_cast<std::uint64_t>(settings_.noise * Ranking::unit);
    const std::uint32_t earlier =
        placements_[placements_.size() - std::min(placements_.size(), numbers_of_kinship)].hash;
    const auto offer = [&](Field::Move move, Symmetries after) {
        Rivals& rivals = rivals_[field_.ones() + static_cast<unsigned>(std::popcount(move.ones))];
        const int new_rank = favour_of(move) + rank + ranking.change_by(move, field_) +
                             static_cast<int>(mixed(luck + leaf + std::uint64_t{move.spot} * move.ones) * noise >> 32);
        if (new_rank <= rivals.threshold || !Field::is_within_reach(move.spot)) return;
        rivals.candidates.push_back(
            {{leaf & 0xffffff, after & 0xff, move}, new_rank, 0, with_ones_of(move, placements_.back().hash), earlier});
        if (rivals.candidates.size() >= 3 * settings_.width) thin(rivals);
    };
    for_each_choice(field_, most_ones_now_, levels_.back()[leaf].symmetries, offer);
}

bool Beam::advance(Random& random) {
    go_to(0);
    if (field_.score() >= highest_) return false;
    Ranking ranking{settings_.taste, field_.score() + 1, highest_};
    for (Rivals& rivals : rivals_) {
        rivals.candidates.clear();
        rivals.threshold = std::numeric_limits<int>::min();
    }
    const std::uint64_t luck = random();
    const auto leaves = static_cast<unsigned>(levels_.back().size());
    for (unsigned first = 0; first < leaves; first += leaves_per_check) {
        budget_.check();
        if (is_over_) throw Interrupted{};
        vectorised(budget_.instructions, [&](auto bytes) {
            for (unsigned leaf = first; leaf < std::min(leaves, first + leaves_per_check); ++leaf) {
                go_to(leaf);
                expand(leaf, ranking.look_at<bytes>(field_) + placements_.back().favour, ranking, luck);
            }
        });
    }

    std::vector<Node> level;
    for (unsigned used = ones_; used > 0; --used) {
        thin(rivals_[used]);
        for (const Candidate& candidate : rivals_[used].candidates) level.push_back(candidate.node);
        if (!rivals_[used].candidates.empty()) most_ones_now_ = std::min(ones_, used + settings_.spread);
    }
    if (level.empty()) return false;
    std::vector<unsigned> starts(leaves);
    for (const Node& node : level) ++starts[node.parent];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    std::vector<Node>& in_order = levels_.emplace_back(level.size());
    for (const Node& node : level) in_order[starts[node.parent]++] = node;
    return true;
}

std::uint64_t Beam::run(std::span<const Field::Move> start, const BeamSettings& settings, Random& random) {
    settings_ = settings;
    salt_ = random();
    while (field_.score() > 1) take_back();
    for (const Field::Move move : start) play(move);
    levels_ = {{Node{0, no_symmetry, {}}}};
    trail_ = {0};
    most_ones_now_ = std::min(ones_, field_.ones() + settings.spread);
    std::uint64_t kept = 0;
    while (advance(random)) kept += levels_.back().size();
    return kept;
}

std::vector<Board> Beam::furthest(std::size_t most, Random& random) {
    std::vector<Board> boards;
    const std::size_t leaves = levels_.empty() ? 0 : levels_.back().size();
    for (std::size_t taken = 0; taken < std::min(most, leaves); ++taken) {
        go_to(static_cast<unsigned>(leaves <= most ? taken : random() % leaves));
        boards.push_back(field_.board());
    }
    return boards;
}

}  // namespace unvex::stones
