#include "ai/workers/projects.hpp"

namespace reeve {

Projects::Projects(const District& district)
    : district_(district), channels_(district.world.rules.jobs.size()) {}

Steps Projects::list() {
  constexpr int work_per_chain = 4;
  const District& district = district_;
  for (int site = 0; site < count(district.sites); ++site) {
    first_.push_back(count(all_));
    const WorkSite& here = district.sites[site];
    if (here.workers == 0 || (here.town < 0 && here.link_worth == 0 && district.states.charter().plain()))
      continue;
    int chains = 0;
    for (const Chain& chain : district.states.chains(here.state)) {
      if (is_promising(site, chain)) add(site, chain);
      ++chains;
    }
    co_yield std::int64_t{chains} * work_per_chain;
  }
  first_.push_back(count(all_));
}

Projects::Merit Projects::merit(int site, int state, Worth windfall) const {
  const WorkSite& here = district_.sites[site];
  LandStates& states = district_.states;
  Merit made{{}, states[state].income, windfall, states[state].resources, states[state].face};
  if (here.town < 0) return made;
  constexpr int most_stages = 8;
  for (int stage = 0; stage < most_stages && states[state].ripens_after > 0; ++stage)
    state = states.ripened(state);
  made.plot = district_.towns[here.town].plot(states, state, here.place, count(states.yield_eras()) - 1);
  return made;
}

/// Without the jobs at some positions; nothing if the rest could not be done then.
std::optional<Projects::Merit> Projects::merit(int site, const Chain& chain, Set skipped) const {
  int state = district_.sites[site].state;
  Worth windfall = 0;
  for (int i = 0; i < chain.length && state != LandStates::none; ++i) {
    if (has(skipped, i)) continue;
    state = district_.states.after(state, chain.jobs[i]);
    windfall += district_.states.windfall(chain.jobs[i]);
  }
  return state == LandStates::none ? std::nullopt : std::optional(merit(site, state, windfall));
}

bool Projects::betters(int site, const Merit& one, const Merit& other) const {
  if (one.income > other.income || one.windfall > other.windfall || (one.resources & ~other.resources) != 0)
    return true;
  if (one.face != other.face && !district_.onlookers[site].empty()) return true;
  const int town = district_.sites[site].town;
  if (town < 0 || (one.plot.value <= other.plot.value && one.plot.food <= other.plot.food)) return false;
  return district_.states.charter().hooks().forecast ||
         district_.towns[town].might_work(one.plot, district_.horizon);
}

bool Projects::is_promising(int site, const Chain& chain) const {
  const WorkSite& here = district_.sites[site];
  LandStates& states = district_.states;
  if (here.link_worth > 0 && chain.length == 1 && states[chain.result].paved && !states[here.state].paved)
    return true;
  // Each job must be of use: the result has to better every state on the way to it, and where jobs have
  // costs, the result of the others alone.
  const Merit result = *merit(site, chain, 0);
  for (int i = 0; i < chain.length; ++i) {
    if (!betters(site, result, *merit(site, chain, everything << i))) return false;
    const auto others = states.charter().plain() ? std::nullopt : merit(site, chain, only(i));
    if (others && !betters(site, result, *others)) return false;
  }
  return true;
}

Projects::Channels Projects::dig(int job) const {
  const std::vector<WorkSite>& sites = district_.sites;
  LandStates& states = district_.states;
  Channels channels(sites.size(), dry);
  std::vector<int> open;
  const auto is_source_now = [&](int site) { return has(states[sites[site].state].sources, job); };
  for (int site = 0; site < count(sites); ++site) {
    if (!has(sites[site].watered, job) && !is_source_now(site) &&
        std::ranges::none_of(district_.beside(site, job), is_source_now))
      continue;
    channels[site] = source;
    open.push_back(site);
  }
  // Of two equally short channels, the one from a tile that a city can work is the better.
  std::ranges::stable_partition(open, [&](int site) { return sites[site].town >= 0; });
  for (int i = 0; i < count(open); ++i) {
    const int watered = states.after(sites[open[i]].state, job);
    if (watered == LandStates::none || !has(states[watered].sources, job)) continue;
    for (const int next : district_.beside(open[i], job)) {
      if (channels[next] != dry) continue;
      channels[next] = open[i];
      open.push_back(next);
    }
  }
  return channels;
}

void Projects::add(int site, const Chain& chain) {
  LandStates& states = district_.states;
  Project project{.site = site, .result = chain.result};
  const auto append = [&](int where, int state, int job) {
    project.opens = std::max(project.opens, states.opens(state, job));
    project.work[project.size] = states.work(state, job);
    project.visits[project.size++] = district_.visit(where, state, job);
  };
  for (const int job : std::span(chain.jobs).first(chain.length)) {
    if (has(district_.sites[site].watered, job) || project.carriers > 0) continue;
    if (channels_[job].empty()) channels_[job] = dig(job);
    int from = channels_[job][site];
    for (; from >= 0 && project.size < Project::most_carriers; from = channels_[job][from])
      append(from, district_.sites[from].state, job);
    project.carriers = project.size;
    if (from != source) return;
  }
  std::reverse(project.visits.begin(), project.visits.begin() + project.size);
  std::reverse(project.work.begin(), project.work.begin() + project.size);
  int state = district_.sites[site].state;
  for (int i = 0; i < chain.length; state = states.after(state, chain.jobs[i++]))
    append(site, state, chain.jobs[i]);
  all_.push_back(project);
}

Project Projects::remainder(const Project& project, const Schedule& schedule) const {
  // The channel is needed only from the last tile that some planned job already brings water beside.
  int first = project.carriers;
  for (; first > 0; --first) {
    const int job = project.visits[0].job;
    const auto brings_water = [&](std::int16_t site) {
      return schedule.planned({site, project.visits[0].job});
    };
    if (std::ranges::any_of(district_.beside(project.visits[first].site, job), brings_water)) break;
  }
  Project rest{.site = project.site, .result = project.result, .opens = project.opens};
  for (int i = first; i < project.size; ++i) {
    if (schedule.planned(project.visits[i])) continue;
    rest.carriers += i < project.carriers ? 1 : 0;
    rest.windfall += district_.states.windfall(project.visits[i].job);
    rest.work[rest.size] = project.work[i];
    rest.visits[rest.size++] = project.visits[i];
  }
  if (rest.size == rest.carriers) rest.size = rest.carriers = 0;
  return rest;
}

}  // namespace reeve
