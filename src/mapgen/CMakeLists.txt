reeve_module(mapgen HEADERS mapgen.hpp USES ai)
