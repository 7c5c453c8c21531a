/** How often each thing happened, for the summary. */
export class Tally {
  readonly #counts = new Map<string, number>();

  add(name: string, count = 1) {
    this.#counts.set(name, this.of(name) + count);
  }

  of(name: string) {
    return this.#counts.get(name) ?? 0;
  }

  toString() {
    const names = [...this.#counts.keys()].sort();
    return names.map((name) => `${String(this.of(name)).padStart(8)}  ${name}`).join('\n');
  }
}
