import type { Machine } from "./machine.js";

/** Frees scratch memory however `use` ends. */
function withMemory<T>(machine: Machine, size: number, use: (at: number) => T): T {
  const at = machine.allocate(size);
  try {
    return use(at);
  } finally {
    machine.free(at);
  }
}

/**
 * The names in one set of rules, which it owns. A world has its own copy, since a hook needs names and cannot call its
 * world. A crafter shares those of its `Rules`, which may be freed before it.
 */
export class Names {
  #tables: { names: string[]; indexes: Map<string, number> }[] = [];
  #users = 1;
  readonly #machine: Machine;
  readonly rules: number;

  constructor(machine: Machine, rules: number) {
    this.#machine = machine;
    this.rules = rules;
  }

  static ofWorld(machine: Machine, world: number): Names {
    return withMemory(machine, 4, (out) => {
      machine.check(machine.run("reeve_world_rules", [world, out]));
      return new Names(machine, machine.int32At(out));
    });
  }

  share(): this {
    ++this.#users;
    return this;
  }

  release(): void {
    if (--this.#users === 0) this.#machine.destroy(this.rules);
  }

  name(table: number, index: number): string | undefined {
    return this.#table(table).names[index];
  }

  index(table: number, name: string): number | undefined {
    return this.#table(table).indexes.get(name);
  }

  #table(table: number) {
    if (!this.#tables[table]) {
      const names = Array.from({ length: this.#count(table) }, (_, index) => this.#read(table, index));
      this.#tables[table] = { names, indexes: new Map(names.map((name, index) => [name, index])) };
    }
    return this.#tables[table];
  }

  #count(table: number): number {
    return this.#number("reeve_rules_count", [table]);
  }

  #read(table: number, index: number): string {
    const size = this.#number("reeve_rules_name", [table, index, 0, 0]);
    return withMemory(this.#machine, size, (out) => {
      this.#number("reeve_rules_name", [table, index, out, size]);
      return this.#machine.textAt(out);
    });
  }

  /** Calls a function of the rules whose last parameter is where it puts a number. */
  #number(name: string, values: number[]): number {
    return withMemory(this.#machine, 4, (out) => {
      this.#machine.check(this.#machine.run(name, [this.rules, ...values, out]));
      return this.#machine.int32At(out);
    });
  }
}
