import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../../db/context.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { Revocations } from '../../http/auth.ts';
import type { ApiKey } from '../../http/roles.ts';
import { findRevocations, insertRevocation, type Revocation } from '../queries/revocations.ts';

/** No process acts on an older list, so a revocation that waits this long is in force in all. */
const MAX_AGE_MS = 1000;
/** Reads go on with the last list while the database is down, so that metrics can be scraped. */
const READ_PATIENCE_MS = 500;

export type KeyState = ApiKey & { revocation: Revocation | undefined };

/** The config's API keys, and which of them are revoked. A busy process asks twice a second. */
export class Keys implements Revocations {
  #known: { revoked: ReadonlySet<string>; askedAt: number };
  #latest = { reading: Promise.resolve(), askedAt: Number.NEGATIVE_INFINITY };

  constructor(
    private readonly context: Pick<Context, 'database' | 'clock'>,
    private readonly configured: readonly ApiKey[],
    /** As they were when the config was taken, for reads that cannot wait for the database. */
    revocations: readonly Revocation[],
  ) {
    const revoked = new Set(revocations.map(({ sha256 }) => sha256));
    this.#known = { revoked, askedAt: Number.NEGATIVE_INFINITY };
  }

  async has(sha256: string, purpose: 'read' | 'write'): Promise<boolean> {
    const now = performance.now();
    if (now - this.#latest.askedAt > MAX_AGE_MS / 2) this.#refresh(now);
    if (now - this.#known.askedAt > MAX_AGE_MS) {
      const { reading } = this.#latest;
      if (purpose === 'write') await reading;
      else
        await Promise.race([
          reading.catch(() => {}),
          sleep(READ_PATIENCE_MS, null, { ref: false }),
        ]);
    }
    return this.#known.revoked.has(sha256);
  }

  async list(): Promise<KeyState[]> {
    const revocations = await findRevocations(this.context.database);
    return this.configured.map((key) => ({
      ...key,
      revocation: revocations.find(({ sha256 }) => sha256 === key.sha256),
    }));
  }

  /** It is the secret that is revoked, so a new one may take the name. Once is for ever. */
  async revoke(name: string, signoff: Signoff): Promise<KeyState | undefined> {
    const key = this.configured.find((one) => one.name === name);
    if (!key) return undefined;
    const { database, clock } = this.context;
    const revocation = await insertRevocation(database, key, signoff, clock.now());
    await sleep(MAX_AGE_MS);
    return { ...key, revocation };
  }

  #refresh(askedAt: number): void {
    const reading = findRevocations(this.context.database).then((revocations) => {
      const revoked = new Set(revocations.map(({ sha256 }) => sha256));
      if (askedAt > this.#known.askedAt) this.#known = { revoked, askedAt };
    });
    this.#latest = { reading, askedAt };
    reading.catch(() => {
      if (this.#latest.reading === reading) this.#latest.askedAt = Number.NEGATIVE_INFINITY;
    });
  }
}
