/** Fireblocks counts requests for each route apart. */
export class RateLimit {
  /** For every route, or only the one named. */
  limit: { requests: number; windowMs: number; route?: string } | null = null;
  /** How many requests it has turned away. */
  refused = 0;
  readonly #windows = new Map<string, { endsAt: number; used: number }>();

  /** How long the caller must wait. Zero lets the request in. */
  admit(route: string): number {
    if (!this.limit || (this.limit.route ?? route) !== route) return 0;
    const now = Date.now();
    let window = this.#windows.get(route);
    if (!window || window.endsAt <= now) window = { endsAt: now + this.limit.windowMs, used: 0 };
    this.#windows.set(route, window);
    window.used += 1;
    if (window.used <= this.limit.requests) return 0;
    this.refused += 1;
    return window.endsAt - now;
  }
}
