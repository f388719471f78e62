// Every public header, among the macros of <windows.h>. It has only to compile.
#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <variant>

// NOLINTBEGIN
#define near
#define far
#define small char
#define interface struct
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
// NOLINTEND

#include "every_header.hpp"

bool needs_water(const reeve::Job near* job) { return job->source().needed(); }
