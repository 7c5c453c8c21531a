interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Runs one batch at a time. Whatever arrives meanwhile makes up the next, so load sets the size. */
export class Batcher<Item, Result> {
  readonly #run: (items: Item[]) => Promise<Result[]>;
  readonly #maxSize: number;
  #waiting: Waiting<Item, Result>[] = [];
  #busy = false;

  constructor(maxSize: number, run: (items: Item[]) => Promise<Result[]>) {
    this.#maxSize = maxSize;
    this.#run = run;
  }

  get waiting(): number {
    return this.#waiting.length;
  }

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, resolve, reject });
      if (!this.#busy) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#busy = true;
    while (this.#waiting.length > 0) {
      // Requests that are already in the sockets get to join.
      await new Promise(setImmediate);
      const batch = this.#waiting.splice(0, this.#maxSize);
      try {
        const results = await this.#run(batch.map(({ item }) => item));
        for (const [index, { resolve }] of batch.entries()) resolve(results[index] as Result);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#busy = false;
  }
}
