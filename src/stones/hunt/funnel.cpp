#include <unvex/stones/hunt/funnel.hpp>

#include <cmath>
#include <numeric>

#include <unvex/stones/hunt/choices.hpp>

namespace unvex::stones {
namespace {

// Worth is counted in these parts of a number.
constexpr unsigned parts = 4;
constexpr unsigned most_ones_for_narrow_lanes = 12;

// A narrow pass first shows where the bars belong, or the early positions of a wide one would all get through.
constexpr std::uint64_t first_quota = 200;
constexpr std::uint64_t widening = 6;
constexpr unsigned bar_slack = 3 * parts;

}  // namespace

Funnel::Funnel(unsigned ones, Swarm::BestSink sink, const Budget& budget, const std::atomic<bool>& is_over)
    : ones_{ones},
      is_over_{is_over},
      swarm_{Swarm::make(ones <= most_ones_for_narrow_lanes ? Swarm::Lanes::narrow : Swarm::Lanes::wide, true,
                         std::move(sink), budget)} {
    Field field{highest_number};
    add_roots(field, all_symmetries, roots_);
}

// The first positions without a symmetry.
void Funnel::add_roots(Field& field, Symmetries before, std::vector<Board>& roots) const {
    if (before == no_symmetry) return roots.push_back(field.board());
    for_each_choice(field, ones_, before, [&](Field::Move move, Symmetries after) {
        field.play(move);
        add_roots(field, after, roots);
        field.take_back();
    });
}

// The bar rises whenever more than the quota have been above it.
unsigned Funnel::least_promise(unsigned spare_ones, unsigned score, std::span<const std::uint8_t> promises) {
    if (is_over_) throw Interrupted{};
    Stage& stage = stages_[spare_ones];
    const unsigned base = parts * score;
    const unsigned highest = std::max(base + 256 * promise_worth_, stage.bar);
    if (stage.positions.size() <= highest) stage.positions.resize(highest + 1);
    for (const std::uint8_t promise : promises) {
        const unsigned worth = base + promise * promise_worth_;
        if (worth < stage.bar) continue;
        ++stage.positions[worth];
        ++stage.above_bar;
    }
    while (stage.above_bar > quota_) stage.above_bar -= stage.positions[stage.bar++];
    if (stage.bar <= base) return 0;
    return promise_worth_ == 0 ? ~0U : (stage.bar - base + promise_worth_ - 1) / promise_worth_;
}

std::uint64_t Funnel::pass(std::span<const Board> starts) {
    for (Stage& stage : stages_) {
        stage = {.positions = {}, .above_bar = 0, .bar = std::max(stage.bar, bar_slack) - bar_slack};
    }
    swarm_->reset(0, highest_number);
    for (const Board& start : starts) swarm_->add(start, ones_ - static_cast<unsigned>(start.ones.size()));
    static_cast<void>(swarm_->finish());  // a hunt need not be complete
    return std::reduce(swarm_->visits().begin(), swarm_->visits().end());
}

std::uint64_t Funnel::run(const Board& start, const FunnelSettings& settings, Random& random) {
    promise_worth_ = static_cast<unsigned>(std::lround(settings.share * parts));
    swarm_->set_gate(
        {settings.horizon, [this](unsigned spare_ones, unsigned score, std::span<const std::uint8_t> promises) {
             return least_promise(spare_ones, score, promises);
         }});
    stages_.assign(ones_ + 1, {});
    shuffle(roots_, random);
    std::vector<std::uint64_t> quotas{settings.quota};
    while (quotas.back() / widening >= first_quota) quotas.push_back(quotas.back() / widening);
    std::uint64_t visits = 0;
    for (; !quotas.empty(); quotas.pop_back()) {
        quota_ = quotas.back();
        visits += pass(start.path.empty() ? std::span<const Board>{roots_} : std::span{&start, 1});
    }
    return visits;
}

}  // namespace unvex::stones
