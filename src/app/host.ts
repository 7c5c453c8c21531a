import type { Database } from '../db/database.ts';
import type { WakeupCalls } from '../db/wakeups.ts';
import type { createPoster } from '../events/jobs/post.ts';
import type { Report } from '../processes/rules/process.ts';
import type { Loops } from './loops.ts';
import type { ProcessRuntime } from './runtime.ts';
import type { SagaEngine } from './sagas.ts';

/** What a process keeps for as long as it runs. All else is built anew from each config. */
export interface Host {
  /** Unique to this run of the process. It holds its lease under this name. */
  id: string;
  role: Report['role'];
  runtime: ProcessRuntime;
  database: Database;
  wakeups: WakeupCalls;
  sagas: SagaEngine;
  newLoops(): Loops;
  createPoster: typeof createPoster;
}
