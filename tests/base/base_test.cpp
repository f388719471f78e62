#include "base/disjoint_sets.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

TEST(DisjointSets, AgreeWithRelabellingEveryMember) {
  constexpr int size = 60;
  Random random{5};
  DisjointSets sets(size);
  std::vector<int> labels(size);
  std::iota(labels.begin(), labels.end(), 0);
  for (int round = 0; round < 50; ++round) {
    const int a = random.below(size);
    const int b = random.below(size);
    sets.join(a, b);
    std::ranges::replace(labels, int{labels[a]}, int{labels[b]});
    for (int other = 0; other < size; ++other)
      ASSERT_EQ(sets.leader(a) == sets.leader(other), labels[a] == labels[other]);
  }
}

}  // namespace
}  // namespace reeve
