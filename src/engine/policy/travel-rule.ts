import { isDeepStrictEqual } from 'node:util';
import type { Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Policy } from '../../core/policy/policy.ts';
import { nextStep, takeStep, WAITS } from '../../core/policy/vetting.ts';
import { queueOf } from '../../core/withdrawal.ts';
import { recordEvents } from '../../store/events.ts';
import { saveScreenings } from '../../store/policy/screenings.ts';
import { findTravelRules, insertTravelRules } from '../../store/policy/travel-rules.ts';
import { findUsers } from '../../store/policy/users.ts';
import { type Amendment, amend } from '../amend.ts';
import type { Context } from '../context.ts';
import { seal, unseal } from './seal.ts';

const FINAL: Reason = {
  code: 'travel_rule_final',
  message: 'It has other Travel Rule data, which approvers may have relied on',
};

/** The data is written once. Giving the same again changes nothing. */
export function supplyTravelRule(
  context: Context,
  policy: Policy,
  { id, data, actor }: { id: string; data: JsonObject; actor: string },
): Promise<Amendment> {
  const keys = policy.travelRuleKeys;
  return amend(context, id, async (withdrawal, _, tx) => {
    const earlier = (await findTravelRules(tx, [id])).get(id);
    if (earlier)
      return isDeepStrictEqual(unseal(keys, id, earlier), data) ? null : { refused: FINAL };

    const now = context.clock.now();
    await insertTravelRules(tx, [{ withdrawalId: id, sealed: seal(keys, id, data) }]);
    const event = { type: 'travel_rule.supplied' as const, actor, withdrawalId: id };
    await recordEvents(tx, [{ ...event, data: { withdrawalId: id } }], now);
    if (withdrawal.reason?.code !== WAITS.travelRule.code) return null;

    const { standing } = (await findUsers(tx, [withdrawal.userId]))(withdrawal.userId);
    const readable = context.chains.get(withdrawal.chain)?.reader !== undefined;
    const step = nextStep(policy, withdrawal, { standing, hasTravelRule: true, readable });
    const change = takeStep(policy, withdrawal, step, now);
    if (queueOf(change.withdrawal) === 'screening') {
      await saveScreenings(tx, policy.version, [{ id, progress: {} }]);
    }
    return { ...change, signoff: { actor, note: null } };
  });
}

/** Who read it is on record before they get it. */
export async function readTravelRule(
  { database, clock, policy }: Context,
  id: string,
  actor: string,
): Promise<JsonObject | undefined> {
  const sealed = (await findTravelRules(database, [id])).get(id);
  if (!sealed) return undefined;
  const data = unseal(policy?.travelRuleKeys ?? [], id, sealed);
  const event = {
    type: 'travel_rule.read' as const,
    actor,
    withdrawalId: id,
    data: { withdrawalId: id },
  };
  await recordEvents(database, [event], clock.now());
  return data;
}
