"""Prints the least CPU milliseconds and the hash of a native game. Usage: native.py LIBRARY SCENARIO TURNS RUNS"""

import ctypes
import sys
import time


def play(library: ctypes.CDLL, scenario: str, turns: int) -> tuple[float, int]:
    world, result = ctypes.c_void_p(), ctypes.c_uint64()
    start = time.process_time()
    library.reeve_world_generate(scenario.encode(), None, None, ctypes.byref(world))
    for _ in range(turns):
        library.reeve_world_step(world)
    library.reeve_world_hash(world, ctypes.byref(result))
    library.reeve_destroy(world)
    return 1000 * (time.process_time() - start), result.value


print(*min(play(ctypes.CDLL(sys.argv[1]), sys.argv[2], int(sys.argv[3])) for _ in range(int(sys.argv[4]))))
