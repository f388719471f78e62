// Freeciv's requirements as Reeve's conditions on a tile.
#pragma once

#include "io/freeciv/translation.hpp"

namespace reeve::freeciv {

/// One way for some requirements to hold on a given terrain.
struct Case {
  Condition when;
  Source near;
};

/// Alternatives. None means never, and a single default one means always.
using Cases = std::vector<Case>;

[[nodiscard]] bool same(const Condition& a, const Condition& b);
[[nodiscard]] bool same(const Source& a, const Source& b);
[[nodiscard]] Cases both(const Cases& a, const Cases& b);
/// The same alternatives in as few cases as it finds. They may overlap.
[[nodiscard]] Cases simplified(const Cases& cases);

/// A requirement that conditions cannot express counts as unmet, and is noted in the translation.
class CaseFinder {
 public:
  CaseFinder(const Realm& realm, Translation& out) : realm_(realm), out_(out) {}

  /// Where all of some requirements hold, in cases that do not overlap. `what` names their owner in a note.
  [[nodiscard]] Cases all_of(const Requirements& needs, const Subject& subject, std::string_view what) const;
  /// Where an effect such as Irrig_Possible is above 0, taking any negative one to outweigh the others.
  /// With no type, everywhere.
  [[nodiscard]] Cases possible(std::string_view type, const Subject& subject) const;

 private:
  [[nodiscard]] bool is_awaited(const Requirement& need) const;
  [[nodiscard]] std::optional<Cases> of(const Requirement& need, const Subject& subject) const;
  [[nodiscard]] std::optional<Cases> beside(const Requirement& need) const;
  /// The features that a requirement names, or nothing if it is not about extras that the mirror has.
  [[nodiscard]] std::optional<Set> features_of(const Requirement& need) const;

  const Realm& realm_;
  Translation& out_;
};

}  // namespace reeve::freeciv
