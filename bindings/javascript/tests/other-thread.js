import { parentPort, workerData } from "node:worker_threads";

import { load } from "reeve";

const reeve = await load();
try {
  new reeve.Picture().drawWorld(workerData.game);
} catch (error) {
  parentPort.postMessage({ refusal: error.name, hash: reeve.World.load(workerData.save).hash() });
}
