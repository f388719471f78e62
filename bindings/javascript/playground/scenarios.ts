// What the page tells of a built-in scenario, read from its text.
import { builtinText } from "./reeve/index.js";

export interface Scenario {
  blurb: string;
  /** How long `reeve run` plays it. */
  turns: number;
  /** The TOML of its rules. */
  rules: string;
}

const usualTurns = 200;

/** Its opening comment, without the sentences that send the reader to the manual. */
function blurbOf(text: string): string {
  const comment = /^(#.*\n)*/.exec(text)![0].replace(/\s*#\s*/g, " ").trim();
  return comment.split(/(?<=\.) /).filter((sentence) => !sentence.includes("docs/")).join(" ");
}

export function scenarioNamed(name: string): Scenario {
  const text = builtinText("scenarios", name);
  return {
    blurb: blurbOf(text),
    turns: Number(/^turns = (\d+)/m.exec(text)?.[1] ?? usualTurns),
    rules: builtinText("rules", /^rules = "(.*)"/m.exec(text)![1]),
  };
}
