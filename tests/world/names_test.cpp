#include "reeve/world.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

TEST(Names, ADescriptionHasNoHoleWhereTheGameGaveNone) {
  Rules rules;
  rules.terrains.emplace_back();
  rules.jobs.push_back({.work = {1}});
  World world(rules, *Grid::create({4, 4}));
  world.put(CityId{1}).tile = {3, 2};
  const Task task{
      .aim = Aim::work, .tile = {2, 2}, .job = 0, .finish = 4, .reason = {Why::output, CityId{1}, 9}};
  EXPECT_EQ(describe_task(world, task), "job 0 at 2,2 by turn 4, for the city at 3,2 (9 output)");
}

}  // namespace
}  // namespace reeve
