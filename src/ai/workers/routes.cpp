#include "ai/workers/routes.hpp"

namespace reeve {

Routes::Routes(const District& district, int longest)
    : district_(district), longest_(longest), way_(district.sites.size()) {
  std::vector<int> speeds;
  for (const DistrictWorker& worker : district.workers) {
    if (!contains(speeds, worker.full)) speeds.push_back(worker.full);
    first_tree_.push_back(static_cast<int>(std::ranges::find(speeds, worker.full) - speeds.begin()) *
                          count(district.sites));
  }
  trees_.resize(speeds.size() * district.sites.size());
}

void Routes::grow(std::vector<Leg>& legs, const DistrictWorker& worker, int start, std::int64_t& work) {
  const std::vector<WorkSite>& sites = district_.sites;
  const int full = worker.full;
  const int last = longest_ * full;
  legs.resize(sites.size());
  moments_.assign(sites.size(), last + 1);
  buckets_.resize(std::max(count(buckets_), last + 1));
  moments_[start] = 0;
  buckets_[0].push_back(start);
  int room = longest_ * sites_per_turn;
  for (int moment = 0; moment <= last; ++moment) {
    const int turn = moment / full;
    const int turn_ends = turn * full + full;
    std::vector<int>& bucket = buckets_[moment];
    for (int i = 0; i < count(bucket) && room > 0; ++i) {
      const int here = bucket[i];
      if (moments_[here] != moment) continue;
      const WorkSite& site = sites[here];
      --room;
      work += 2;
      legs[here].turns = static_cast<std::uint8_t>(turn);
      for (int side = 0; side < site.degree; ++side) {
        const int next = site.neighbours[side];
        if (moments_[next] <= moment || site.tolls[side] == WorkSite::parted) continue;
        const int cost =
            district_.states.step(site.state, sites[next].state, side >= site.sides) + site.tolls[side];
        const int then = std::clamp(moment + cost, moment, turn_ends);
        if (then >= moments_[next]) continue;
        moments_[next] = then;
        legs[next] = {static_cast<std::int16_t>(here), Leg::unreached, side >= site.sides, site.tolls[side]};
        buckets_[then].push_back(next);
      }
    }

    bucket.clear();
  }
}

}  // namespace reeve
