reeve_module(world HEADERS detail/notes.hpp scenery.hpp village.hpp war.hpp rules.hpp task.hpp empire.hpp world.hpp command.hpp colony.hpp USES scout craft traffic)
