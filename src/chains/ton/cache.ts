/** Keeps the newest entries, for facts that never change. */
export class Cache<Value> {
  readonly #entries = new Map<string, Value>();

  constructor(private readonly size: number) {}

  get(key: string): Value | undefined {
    return this.#entries.get(key);
  }

  set(key: string, value: Value): void {
    this.#entries.set(key, value);
    for (const oldest of this.#entries.keys()) {
      if (this.#entries.size <= this.size) break;
      this.#entries.delete(oldest);
    }
  }

  async load(key: string, read: () => Promise<Value>): Promise<Value> {
    const value = this.get(key) ?? (await read());
    this.set(key, value);
    return value;
  }
}
