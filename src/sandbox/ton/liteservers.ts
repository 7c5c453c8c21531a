/** An error with the HTTP status that toncenter gives it. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The oldest masterchain blocks whose transactions, and whose state, one liteserver still has. */
export interface Retention {
  firstBlock: number;
  firstState: number;
}

/** The liteservers behind one endpoint, which a test may change at any time. */
export class Liteservers {
  /** Null where every liteserver is archival. */
  pruned: Retention | null = { firstBlock: 0, firstState: 0 };
  archival = true;
  /** Replaces the text of every error, as a host's own front end may. */
  errorText: string | undefined;

  /**
   * As toncenter's server does, takes `archival` to name the only kind of liteserver to use, even
   * when it is false. Without it, what a pruned one cannot answer goes to an archival one.
   */
  ask<Result>(archival: boolean | undefined, query: (kept: Retention) => Result): Result {
    const everything = { firstBlock: 0, firstState: 0 };
    const mayUseArchival = this.archival && archival !== false;
    if (this.pruned && archival !== true) {
      try {
        return query(this.pruned);
      } catch (error) {
        if (!mayUseArchival) throw error;
      }
    }
    if (!mayUseArchival) throw new Refusal(542, 'failed to get session: no workers available');
    return query(everything);
  }
}
