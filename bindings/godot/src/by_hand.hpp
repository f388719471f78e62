// The methods that are no function of reeve.h. generator/by_hand.py has their signatures and help.
#pragma once

#include "objects.hpp"

namespace reeve::godot::by_hand {

using Body = Variant(const Class& owner, const Method& method, Instance* self, Arguments arguments);

Body version, last_status, last_error, builtin_names;  // Of Reeve.
Body dispose;                                          // Of every handle.
Body of, to_dictionary;                                // Of every struct.
Body path, names;                                      // Of a map, and of rules.
Body create;                                           // Of a game.

}  // namespace reeve::godot::by_hand
