// What the types must allow and forbid. It is compiled, and never run.
import { type Command, type Reeve, type Tile, load } from "reeve";

const reeve: Reeve = await load();
using game = new reeve.Game("homeland", { seed: 7 });

export const hash: bigint = game.hash();
export const layer: Uint8Array = game.getTerrain();
export const commands: Command[] = game.commands();
export const path: Tile[] = new reeve.Map(game.grid()).path({ x: 0, y: 0 }, { x: game.width - 1, y: 0 });
game.setStepCost(({ cost, type }) => (type === "worker" ? cost : null));

// @ts-expect-error An enum is a union of strings.
game.advise(0, "wroker");
// @ts-expect-error A state has no defaults.
game.putState({ turn: 1 });
// @ts-expect-error A world is no map.
new reeve.Traffic(game);
// @ts-expect-error There may be no winner.
export const winner: number = game.getState().winner;
