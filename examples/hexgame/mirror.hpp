// The game's state, as a `World`.
#pragma once

#include "edition.hpp"

namespace hexgame {

class Mirror {
 public:
  /// From the message that starts a game. It throws if Reeve cannot hold the rules.
  Mirror(const Json& start, reeve::Effort effort);
  Mirror(const Mirror&) = delete;
  Mirror& operator=(const Mirror&) = delete;
  ~Mirror() = default;

  /// From the message that starts a turn.
  void update(const Json& turn);

  reeve::World world;

 private:
  struct Extra {
    int city = -1;
    int done = 0;  ///< Turns of unfinished work.
  };

  void set_tile(int index, const Json& tile);
  void set_cities(const Json& cities);
  void set_units(const Json& units);

  Json game_;
  std::vector<Extra> extras_;
};

}  // namespace hexgame
