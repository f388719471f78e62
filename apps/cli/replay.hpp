// Traffic or scouts that a game saved on their own, played on without the game: nobody gets a new order.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "reeve/draw/painter.hpp"

namespace reeve::cli {

class Replay {
 public:
  struct UnitState {
    UnitId id;
    Tile tile;
    Status status = Status::reached;
  };
  struct Style {
    int ground = 0;  ///< The class of movement whose map is shown.
    bool routes = true;
    float phase = 1;  ///< The share of the last tick's movement that is shown.
  };
  using Facts = std::vector<std::pair<std::string, std::string>>;

  /// Whether a file says that it holds either.
  [[nodiscard]] static bool is_in(const std::string& file);
  [[nodiscard]] static Result<std::unique_ptr<Replay>> open(const std::string& file);

  Replay() = default;
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  virtual ~Replay() = default;

  /// "traffic" or "scouts".
  [[nodiscard]] virtual const char* kind() const = 0;
  [[nodiscard]] virtual const Grid& grid() const = 0;
  [[nodiscard]] virtual int classes() const { return 1; }
  [[nodiscard]] virtual std::vector<UnitState> units() const = 0;
  /// Whether more ticks would move nobody.
  [[nodiscard]] virtual bool calm() const = 0;
  [[nodiscard]] virtual std::string text() const = 0;
  /// A unit that covers a tile, or none. Of several, the one that comes `after` another.
  [[nodiscard]] virtual UnitId at(Tile tile, UnitId after = {}) const = 0;
  [[nodiscard]] virtual Facts facts(UnitId unit) const = 0;
  virtual void draw(const draw::Painter& painter, const Style& style) const = 0;

  /// Since the save.
  [[nodiscard]] int ticks() const { return ticks_; }
  void tick();
  /// Goes to an earlier tick by playing again from a state that it has kept.
  void rewind(int tick);

 protected:
  virtual void advance() = 0;
  /// Returns a function that brings the present state back.
  [[nodiscard]] virtual std::function<void()> bookmark() = 0;

 private:
  int ticks_ = 0;
  int spacing_ = 16;  ///< In ticks. It doubles whenever there are too many bookmarks.
  std::map<int, std::function<void()>> bookmarks_;
};

}  // namespace reeve::cli
