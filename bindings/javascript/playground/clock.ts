import { byId, notify, onClick } from "./dom.js";
import { ask } from "./remote.js";
import type { Progress } from "./session.js";

/** A scenario starts at the speed that plays it in about this long. */
const usualSeconds = 90;
/** After a slow turn or a hidden tab, it makes up no more time than this. */
const mostBehindMs = 500;

const nextFrame = () => new Promise(requestAnimationFrame);

/** Plays turns at the chosen speed, and has them drawn. */
export class Clock {
  readonly #speed = byId<HTMLSelectElement>("speed");
  readonly #draw: () => Promise<void>;
  #playing = false;
  #running = false;
  #turn = 0;
  #lastTurn = 0;

  constructor(draw: () => Promise<void>) {
    this.#draw = draw;
    onClick("play", () => this.toggle());
    onClick("step", () => this.step());
  }

  /** For a new game, which lasts so many turns. */
  reset(turns: number): void {
    if (turns !== this.#lastTurn) {
      const speeds = [...this.#speed.options].map(({ value }) => value);
      this.#speed.value = speeds.find((speed) => Number(speed) >= turns / usualSeconds) ?? speeds.at(-1)!;
    }
    this.#turn = 0;
    this.#lastTurn = byId<HTMLProgressElement>("progress").max = turns;
  }

  show({ turn }: Progress): void {
    byId("turn").textContent = `Turn ${turn}`;
    byId<HTMLProgressElement>("progress").value = turn;
  }

  play(playing: boolean): void {
    this.#playing = playing;
    byId("play").classList.toggle("playing", playing);
    byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    if (playing && !this.#running) this.#run();
  }

  toggle(): void {
    this.play(!this.#playing);
  }

  step(): Promise<void> {
    this.play(false);
    return this.#advance(1);
  }

  async #run(): Promise<void> {
    this.#running = true;
    try {
      for (let due = performance.now(); this.#playing; await nextFrame()) {
        const turnMs = 1000 / Number(this.#speed.value);
        due = Math.max(due, performance.now() - mostBehindMs);
        const turns = Math.ceil((performance.now() - due) / turnMs);
        if (turns <= 0) continue;
        due += turns * turnMs;
        await this.#advance(turns);
      }
    } finally {
      this.#running = false;
      this.play(false);
    }
  }

  /** It pauses on the scenario's last turn, after which one may play on. */
  async #advance(turns: number): Promise<void> {
    const left = this.#lastTurn - this.#turn;
    const { turn, over } = await ask("step", left > 0 ? Math.min(turns, left) : turns);
    this.#turn = turn;
    if (over || turn === this.#lastTurn) {
      this.play(false);
      notify(over ? "The game is over." : "The scenario ends here, but you can play on.");
    }
    await this.#draw();
  }
}
