#include "reeve/world.hpp"
#include "world/names.hpp"

namespace reeve {
namespace {

std::string reason_text(const World& world, const Reason& reason) {
  const City* city = world.find(reason.city);
  const std::string cost = reason.cost > 0 ? ", after " + std::to_string(reason.cost) + " in costs" : "";
  const std::string worth =
      reason.worth > 0 ? " (" + std::to_string(reason.worth) + " output" + cost + ")" : "";
  switch (reason.why) {
    case Why::ordered: return "as ordered";
    case Why::output: return "for " + (city != nullptr ? name_of(*city) : "a city") + worth;
    case Why::prepares: return "to allow a later job" + worth;
    case Why::shortcut: return "to shorten later trips" + worth;
    case Why::link: return "to link cities" + worth;
    case Why::finishing: return "to finish the land";
    case Why::home: return "with nothing left to do";
    case Why::danger: return "to get to safety";
    case Why::passenger: return "for a journey by ferry";
    case Why::explore: return "to explore";
    case Why::resource:
      return "for " +
             (reason.resource >= 0 ? name_in(world.rules.resources, reason.resource, "resource")
                                   : "the empire") +
             worth;
    case Why::windfall: return "for what it gives at once" + worth;
    case Why::neighbours: return "for the tiles beside it" + worth;
    case Why::saving: return "keeping its charges for a better job";
  }
  return "";
}

}  // namespace

std::string describe_task(const World& world, const Task& task) {
  constexpr std::array aims{"go to ",     "",         "found a city at ", "travel to ",
                            "board at ",  "land at ", "call at ",         "wait at ",
                            "attack ",    "guard ",   "build at ",        "build a road to ",
                            "escort to ", "work at ", "gather at ",       "make a unit at "};
  const std::string action = task.aim == Aim::work ? name_in(world.rules.jobs, task.job, "job") + " at "
                                                   : aims[static_cast<int>(task.aim)];
  const bool timed = task.finish > 0 || world.turn == 0;
  return action + to_text(task.tile) + (timed ? " by turn " + std::to_string(task.finish) : "") + ", " +
         (task.aim == Aim::wait && task.reason.why == Why::passenger ? "until a way opens"
                                                                     : reason_text(world, task.reason)) +
         (task.reason.trait >= 0
              ? ", once there is " + name_in(world.rules.traits, task.reason.trait, "trait")
              : "");
}

}  // namespace reeve
