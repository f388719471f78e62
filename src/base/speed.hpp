// Hints to the compiler and the processor, for innermost loops.
#pragma once

#include <cstddef>
#include <cstdint>

// In a module that is built as one file, compilers run out of room to inline even the smallest calls.
#ifdef _MSC_VER
#define REEVE_INLINE __forceinline
#define REEVE_NEVER_INLINE __declspec(noinline)
#else
#define REEVE_INLINE inline __attribute__((always_inline))
#define REEVE_NEVER_INLINE __attribute__((noinline))
#endif

namespace reeve {

/// GCC drops a call to any function that does nothing but this, unless that is `REEVE_INLINE`.
REEVE_INLINE void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

/// The index may lie outside the array, where adding it to the pointer would be undefined.
template <class T>
REEVE_INLINE void prefetch(const T* array, std::ptrdiff_t index) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(array) + index * sizeof(T)));
}

}  // namespace reeve
