// A small game for each AI, with its rules in code, since the core reads no text.
#pragma once

#include <reeve/game.hpp>

reeve::Scenario workers(reeve::WorkerMethod method);
reeve::Scenario empires();
reeve::Scenario fleet();
reeve::Scenario hunt();
reeve::Scenario village();
reeve::Scenario war();
