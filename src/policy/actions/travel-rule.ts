import { isDeepStrictEqual } from 'node:util';
import type { Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Session } from '../../db/database.ts';
import { recordEvents } from '../../events/queries/events.ts';
import { type ChangeResult, changeWithdrawal } from '../../payments/actions/change-withdrawal.ts';
import { queueOf } from '../../payments/rules/withdrawal.ts';
import type { PolicyContext } from '../context.ts';
import { saveScreenings } from '../queries/screenings.ts';
import { findTravelRules, insertTravelRules } from '../queries/travel-rules.ts';
import { applyPolicyStep, nextPolicyStep, WAIT_REASONS } from '../rules/slow.ts';
import { decryptTravelRule, encryptTravelRule } from './encryption.ts';
import { findFacts } from './facts.ts';

const FINAL: Reason = {
  code: 'travel_rule_final',
  message: 'It has other Travel Rule data, which approvers may have relied on',
};

/** By withdrawal. It is encrypted before it reaches the database. */
export function keepTravelRules(
  tx: Session,
  { travelRuleKeys }: PolicyContext,
  given: ReadonlyMap<string, JsonObject>,
): Promise<void> {
  const rows = [...given].map(([withdrawalId, data]) => ({
    withdrawalId,
    sealed: encryptTravelRule(travelRuleKeys, withdrawalId, data),
  }));
  return insertTravelRules(tx, rows);
}

/** Decrypted, by withdrawal. */
export async function openTravelRules(
  session: Session,
  keys: readonly Uint8Array[],
  withdrawalIds: readonly string[],
): Promise<Map<string, JsonObject>> {
  const sealed = [...(await findTravelRules(session, withdrawalIds))];
  return new Map(sealed.map(([id, text]) => [id, decryptTravelRule(keys, id, text)]));
}

/** The data is written once. Giving the same again changes nothing. */
export function supplyTravelRule(
  context: PolicyContext,
  { id, data, actor }: { id: string; data: JsonObject; actor: string },
): Promise<ChangeResult> {
  const { policy, travelRuleKeys } = context;
  return changeWithdrawal(context, id, async (withdrawal, _, tx) => {
    const earlier = (await openTravelRules(tx, travelRuleKeys, [id])).get(id);
    if (earlier) return isDeepStrictEqual(earlier, data) ? null : { refused: FINAL };

    const now = context.clock.now();
    await keepTravelRules(tx, context, new Map([[id, data]]));
    const event = { type: 'travel_rule.supplied' as const, actor, withdrawalId: id };
    await recordEvents(tx, [{ ...event, data: { withdrawalId: id } }], now);
    if (!policy || withdrawal.reason?.code !== WAIT_REASONS.travelRule.code) return null;

    const factsOf = await findFacts(tx, context, [withdrawal]);
    const step = nextPolicyStep(policy, withdrawal, factsOf(withdrawal));
    const change = applyPolicyStep(policy, withdrawal, step, now);
    if (queueOf(change.withdrawal) === 'screening') {
      await saveScreenings(tx, policy.version, [{ id, progress: {} }]);
    }
    return { ...change, signoff: { actor, note: null } };
  });
}

/** Who read it is on record before they get it. */
export async function readTravelRule(
  { database, clock, travelRuleKeys }: PolicyContext,
  id: string,
  actor: string,
): Promise<JsonObject | undefined> {
  const data = (await openTravelRules(database, travelRuleKeys, [id])).get(id);
  if (!data) return undefined;
  const event = {
    type: 'travel_rule.read' as const,
    actor,
    withdrawalId: id,
    data: { withdrawalId: id },
  };
  await recordEvents(database, [event], clock.now());
  return data;
}
