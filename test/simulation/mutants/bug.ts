import { type ChainPlan, FAULTS, type Fault, type Part, type Plan } from '../plan.ts';

/** In `file`, the first match of `find` becomes `put`. */
type Edit = [file: string, find: string | RegExp, put: string];

export interface Bug {
  name: string;
  /** Its runs have these and no others. */
  parts?: Part[];
  /** It is hunted with the seeds whose plans give it occasion to show. */
  needs: ((plan: Plan) => boolean)[];
  edits: Edit[];
  /** The database's triggers and indexes that would stop it by themselves. */
  without?: string[];
}

export const has =
  (...faults: Fault[]) =>
  (plan: Plan) =>
    faults.every((fault) => plan.rates[fault] === FAULTS[fault]);

export const lacks =
  (...faults: Fault[]) =>
  (plan: Plan) =>
    faults.every((fault) => plan.rates[fault] === 0);

export const on = (kind: ChainPlan['kind']) => (plan: Plan) =>
  plan.chains.every((chain) => chain.kind === kind);

export const restored = (plan: Plan) => plan.restore !== null;

/** Such runs are short, and get on with their work. */
export const quiet = (plan: Plan) =>
  plan.processes === 1 && plan.chains.length === 1 && lacks('crash', 'fee spike')(plan);
