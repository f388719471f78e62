#include "ai/workers/town.hpp"

namespace reeve {

Town::Town(const World& of, const City& real, const Yields& valuation)
    : world(&of), city(&real), ways(of.rules, real), weights(valuation), kinds(count(of.rules.yields)) {
  holdings.reserve(24);
  plots.reserve(24);
}

int Town::add(Holding holding) {
  if (holding.tile == city->tile) {
    own_tile = holding;
    return centre;
  }
  if (contains(city->worked, holding.tile)) worked |= only(count(holdings));
  holdings.push_back(holding);
  return count(holdings) - 1;
}

void Town::settle(LandStates& states) {
  for (int place = 0; place + 1 < count(holdings) && holdings[place].from == 0; ++place)
    plots.push_back(plot(states, holdings[place].state, place, 0));
  std::ranges::sort(plots, tastier);
  own_plot = plot(states, own_tile.state, centre, 0);
}

Plot Town::plot(const Yields& yields, int place) const {
  Plot made{.food = ways.food(yields), .place = place, .basket = basket_of(yields)};
  for (int i = 0; i < kinds; ++i) {
    made.taste += yields[i] * ways.taste[i];
    made.value += Worth{yields[i]} * weights[i];
  }
  return made;
}

Plot Town::plot(LandStates& states, int state, int place, int era) const {
  return plot(
      states.yields(state, era, company.empty() ? std::span<const int>() : company[slot(place)].all()),
      place);
}

bool Town::might_work(const Plot& plot, int horizon) const {
  if (plot.place == centre || has(worked, plot.place)) return true;
  const int growth = std::max(8, horizon / 12);
  const int citizens = std::min({ways.max_worked, ways.max_size, city->size + growth});
  const auto beats_it = [&](const Plot& other) {
    return other.taste > plot.taste && other.food >= plot.food;
  };
  return std::ranges::count_if(plots, beats_it) < citizens;
}

}  // namespace reeve
