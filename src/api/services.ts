import type { Provider } from '../core/provider.ts';
import type { Screening } from '../core/screening.ts';
import type { Context } from '../engine/context.ts';
import type { DepositDesk } from '../engine/deposits/desk.ts';
import type { Directory } from '../engine/directory.ts';
import type { Intake } from '../engine/intake/intake.ts';
import type { Monitor } from '../engine/metrics/monitor.ts';

/** What the routes work with. None of it needs a wallet's key. */
export interface Services {
  context: Context;
  intake: Intake;
  directory: Directory;
  /** Null unless the config turns deposits on. */
  deposits: DepositDesk | null;
  monitor: Monitor;
  /** The names of the webhook receivers. */
  receivers: readonly string[];
  screening: Screening;
  providers: ReadonlyMap<string, Provider>;
}
