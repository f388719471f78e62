// The scenario and the seed, which the page's address holds so that a game can be shared.
import { notify } from "./dom.js";

export interface Choice {
  scenario: string;
  seed: number;
}

const usual: Choice = { scenario: "homeland", seed: 1 };

export function readAddress(scenarios: string[]): Choice {
  const query = new URLSearchParams(location.search);
  const scenario = query.get("scenario") ?? usual.scenario;
  const seed = query.get("seed") ?? String(usual.seed);
  const known = scenarios.includes(scenario);
  const whole = /^\d{1,15}$/.test(seed);
  if (!known) notify(`There is no scenario "${scenario}", so this is ${usual.scenario}.`);
  else if (!whole) notify(`A seed is a whole number of up to 15 digits, so this is seed ${usual.seed}.`);
  return { scenario: known ? scenario : usual.scenario, seed: whole ? Number(seed) : usual.seed };
}

/** A new game is a new entry of the history, so that Back returns to the last. */
export function writeAddress({ scenario, seed }: Choice, how: "pushState" | "replaceState"): void {
  const search = `?${new URLSearchParams({ scenario, seed: String(seed) })}`;
  if (search !== location.search) history[how](null, "", search);
  document.title = `${scenario} · Reeve playground`;
}
