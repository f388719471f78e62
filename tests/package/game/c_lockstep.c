// Plays every built-in scenario through the C API, and prints its hash. Every build must print the same.
#include <inttypes.h>
#include <stdio.h>

#include <reeve/reeve.h>

enum { turns = 60 };

static int play(const char* scenario) {
  reeve_world* world = NULL;
  uint64_t hash = 0;
  reeve_status status = reeve_world_generate(scenario, NULL, NULL, &world);
  for (int turn = 0; turn < turns && status == REEVE_OK; ++turn) status = reeve_world_step(world);
  if (status == REEVE_OK) status = reeve_world_hash(world, &hash);
  printf("%s %016" PRIx64 " %s\n", scenario, hash, status == REEVE_OK ? "played" : reeve_message());
  reeve_destroy(world);
  return status == REEVE_OK;
}

// The library throws inside, which takes a runtime that works.
static int refuses(const char* text) {
  reeve_rules* rules = NULL;
  const reeve_status status = reeve_rules_create(text, &rules);
  printf("refused with %d\n", (int)status);
  return status != REEVE_OK;
}

int main(void) {
  const char* const scenarios[] = {"homeland", "archipelago", "archipelago-war", "fleet",    "maze",
                                   "village",  "frontier",    "skirmish",        "heartland", "convoy", "colony"};
  int right = refuses("format = 1\nna\xc3\xafve = 1");
  for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; ++i) right &= play(scenarios[i]);
  return right ? 0 : 1;
}
