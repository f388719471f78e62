reeve_module(ai HEADERS ai/workers.hpp ai/empires.hpp ai/villagers.hpp ai/commander.hpp USES world)
