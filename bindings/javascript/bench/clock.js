/** The least CPU time of several runs, in milliseconds. The first also has the engine compile what is hot. */
export function bestOf(runs, work) {
  return Math.min(...Array.from({ length: runs }, () => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  }));
}

export const rounded = (number) => Number(number.toPrecision(3));
