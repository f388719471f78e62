// Asking the AIs, and the tasks that they answer with.
#include "capi/worlds.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

static_assert(counts_up(Aim::go, Aim::work, Aim::settle, Aim::travel, Aim::board, Aim::land, Aim::call,
                        Aim::wait, Aim::attack, Aim::guard, Aim::construct, Aim::pave, Aim::escort, Aim::toil,
                        Aim::gather, Aim::make));
static_assert(counts_up(Why::ordered, Why::output, Why::prepares, Why::shortcut, Why::link, Why::finishing,
                        Why::home, Why::danger, Why::passenger, Why::explore, Why::resource, Why::windfall,
                        Why::neighbours, Why::saving));

constexpr reeve_advice_options usual_advice{.settlers = 1, .ferries = 1, .production = 1};

reeve_task task_to_c(const Task& task) {
  return {.aim = static_cast<int>(task.aim),
          .tile = to_c(task.tile),
          .job = task.job,
          .facility = static_cast<int>(task.facility),
          .arrive = task.arrive,
          .finish = task.finish,
          .terrain = task.terrain,
          .why = static_cast<int>(task.reason.why),
          .city = task.reason.city.value,
          .worth = task.reason.worth,
          .unit = task.unit.value,
          .resource = task.reason.resource,
          .trait = task.reason.trait,
          .cost = task.reason.cost,
          .type = task.type,
          .chance = task.chance};
}

Task task_from(const reeve_world& handle, const reeve_task& given) {
  constexpr std::int64_t largest_worth = std::int64_t{1} << 56;
  const Task task{
      .aim = up_to("aim", given.aim, Aim::make),
      .tile = {given.tile.x, given.tile.y},
      .job = given.job,
      .arrive = given.arrive,
      .finish = given.finish,
      .reason = {up_to("why", given.why, Why::saving), id_from<CityId>("city", given.city, REEVE_NONE),
                 in_range<std::int64_t>("worth", given.worth, -largest_worth, largest_worth), given.resource,
                 given.trait, in_range<std::int64_t>("cost", given.cost, -largest_worth, largest_worth)},
      .terrain = given.terrain,
      .unit = id_from<UnitId>("unit", given.unit, REEVE_NONE),
      .facility = up_to("facility", given.facility, Facility::harvester),
      .type = given.type,
      .chance = given.chance};
  require_fields(task, task_fields, handle.scope());
  return task;
}

/// For an AI that has begun.
void await_advice(reeve_world& world, auto& ai) {
  world.thought = [&world, &ai](Budget budget) {
    if (!budget.spent() && ai.resume(budget) == Status::working) return Status::working;
    Advice advice = ai.finish();
    remember(world.play(), advice);
    world.commands = std::move(advice.commands);
    return Status::reached;
  };
}

void begin_thought(reeve_world& world, int player, int ai, const reeve_advice_options& options) {
  const auto ask = [&](auto& adviser, const auto&... wishes) {
    adviser.begin(world.state(), player, wishes...);
    await_advice(world, adviser);
  };
  world.drop_thought();
  world.commands.clear();
  switch (ai) {
    case REEVE_WORKER_AI: return ask(world.workers, WorkerOptions{.review_all = options.review_all != 0});
    case REEVE_EMPIRE_AI:
      return ask(world.empire,
                 EmpireOptions{options.settlers != 0, options.ferries != 0, options.production != 0});
    case REEVE_VILLAGER_AI: return ask(world.villagers);
    default: return ask(world.commander);
  }
}

Status think_on(reeve_world& world, Budget budget) {
  const auto thought = world.thought;  // Its end drops it from the world.
  return thought(budget);
}

}  // namespace

reeve_site reeve::capi::site_to_c(const Site& site) {
  return {.size = sizeof(reeve_site),
          .tile = to_c(site.tile),
          .worth = site.worth,
          .turns = site.turns,
          .yield = site.yield,
          .risk = site.risk,
          .forecast = site.forecast,
          .resources = site.resources,
          .overlap = site.overlap,
          .coast = site.coast,
          .fresh_water = site.fresh_water,
          .first = site.first};
}

reeve_status reeve_advice_options_init(reeve_advice_options* out, int32_t size) {
  return init(out, size, usual_advice);
}

reeve_status reeve_task_init(reeve_task* out, int32_t size) { return init(out, size, task_to_c({})); }

reeve_status reeve_world_advise(reeve_world* world, int32_t player, int32_t ai,
                                const reeve_advice_options* options) {
  return with(world, [&] {
    const int seat = player_in(world->state(), player);
    const reeve_advice_options wishes = settings_over(usual_advice, options);
    require_range("ai", ai, 0, REEVE_COMMANDER_AI);
    world->require_sound();
    begin_thought(*world, seat, ai, wishes);
    if (wishes.in_parts == 0) think_on(*world, {});
  });
}

reeve_status reeve_world_resume(reeve_world* world, int64_t budget, int32_t* outcome) {
  return with(world, [&] {
    require_pointer(outcome, "outcome");
    const Budget work = budget_from(budget);
    if (!world->thought) fail(REEVE_REFUSED, "no advice in parts has begun, or the world has changed since");
    *outcome = static_cast<int>(think_on(*world, work));
  });
}

reeve_status reeve_world_set_tasks(reeve_world* world, int64_t unit, const reeve_task* tasks, int32_t count) {
  return with(world, [&] {
    const UnitId id = unit_in(world->state(), unit).id;
    require_range("count", count, 0, most_tasks);
    std::vector<Task> plan;
    for (const reeve_task& task : each_over(task_to_c({}), tasks, count, "tasks"))
      plan.push_back(task_from(*world, task));
    world->edit().find(id)->tasks = std::move(plan);
  });
}

reeve_status reeve_world_get_tasks(const reeve_world* world, int64_t unit, reeve_task* out, int32_t capacity,
                                   int32_t size, int32_t* count) {
  return with(
      world, [&] { give_sized(unit_in(world->state(), unit).tasks, out, capacity, size, count, task_to_c); });
}

reeve_status reeve_world_describe_task(const reeve_world* world, const reeve_task* task, char* out,
                                       int32_t capacity, int32_t* count) {
  return with(world, [&] {
    const Task given = task_from(*world, over(task_to_c({}), task, "task"));
    give_text(describe_task(world->state(), given), out, capacity, count);
  });
}

reeve_status reeve_world_rank_sites(reeve_world* world, int64_t unit, reeve_site* out, int32_t capacity,
                                    int32_t size, int32_t* count) {
  return with(world, [&] {
    const World& state = world->state();
    const Unit& settler = unit_in(state, unit);
    require_buffer(out, capacity, count);
    require(capacity > 0, "there must be room for at least one site");
    require_room(out, size);
    if (!state.rules.units[settler.type].founds)
      fail(REEVE_REFUSED, "a " + state.rules.units[settler.type].name + " founds no city");
    world->require_sound();
    const int most = std::min(capacity, state.grid.size());
    give_sized(world->empire.rank_sites(state, settler, most), out, capacity, size, count, site_to_c);
  });
}
