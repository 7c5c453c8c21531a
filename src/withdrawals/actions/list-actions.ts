import { outcomeOf } from '../../core/status.ts';
import type { Call } from '../../http/route.ts';
import { mayAct } from '../../http/scope.ts';
import { readGateFacts } from '../../payments/queries/gate.ts';
import { findLanes } from '../../payments/queries/lanes.ts';
import type { AttemptRecord } from '../../payments/queries/slots.ts';
import { findWithdrawals } from '../../payments/queries/withdrawals.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';
import type { PolicyContext } from '../../policy/context.ts';
import { refusalToCancel } from '../rules/cancel.ts';
import {
  type AtGate,
  isPossible,
  type LiveSlot,
  mayBeOutOfBlock,
  rolesFor,
  WITHDRAWAL_ACTIONS,
  type WithdrawalAction,
} from '../rules/possible-actions.ts';

/** By withdrawal id. One that has none may be left out. */
export type Actions = ReadonlyMap<string, WithdrawalAction[]>;

/** What a key can do to each withdrawal now. It reads nothing for those that the key cannot touch. */
export async function listActions(
  context: PolicyContext,
  caller: Call['caller'],
  withdrawals: readonly Withdrawal[],
  attempts: ReadonlyMap<string, AttemptRecord[]>,
): Promise<Actions> {
  const { database, chains, policy } = context;
  const allowed = (withdrawal: Withdrawal): WithdrawalAction[] =>
    candidatesFor(withdrawal).filter((action) => isAllowed(caller, action, withdrawal));
  const open = withdrawals.filter((withdrawal) => allowed(withdrawal).length > 0);
  const replaceable = open.filter(mayBeOutOfBlock);
  const memberIds = replaceable.flatMap(
    ({ slotId }) => attempts.get(slotId ?? '')?.[0]?.withdrawalIds ?? [],
  );
  const members = await findWithdrawals(database, [...new Set(memberIds)]);
  const lanes = await findLanes(
    database,
    replaceable.flatMap(({ laneId }) => laneId ?? []),
  );
  const gateFactsById = await readGateFacts(
    database,
    [...open, ...members].map(({ id }) => id),
  );

  const atGate = (withdrawal: Withdrawal): AtGate[] => {
    const gateFacts = gateFactsById.get(withdrawal.id);
    return gateFacts ? [{ withdrawal, gateFacts }] : [];
  };
  const slotOf = ({ slotId, laneId, chain: chainId }: Withdrawal): LiveSlot | undefined => {
    const [chain, lane] = [chains.get(chainId), lanes.find(({ id }) => id === laneId)];
    if (!chain || !lane || slotId === null) return undefined;
    const staying = members.filter((one) => one.slotId === slotId && mayBeOutOfBlock(one));
    return { chain, lane, attempts: attempts.get(slotId) ?? [], members: staying.flatMap(atGate) };
  };
  return new Map(
    open.flatMap(atGate).map((one) => {
      const facts = { actor: caller.name, policy, slot: slotOf(one.withdrawal) };
      const possible = allowed(one.withdrawal).filter((action) => isPossible(action, one, facts));
      return [one.withdrawal.id, possible];
    }),
  );
}

/** For the reply to their creation, which must cost no query. Intake has just seen that no recovery is on. */
export function actionsOfNew(caller: Call['caller'], created: readonly Withdrawal[]): Actions {
  const cancellable = created.filter(
    (one) =>
      isAllowed(caller, 'cancel', one) &&
      !refusalToCancel(one, { suspect: null, recovering: false }),
  );
  return new Map(cancellable.map(({ id }) => [id, ['cancel']]));
}

function candidatesFor(withdrawal: Withdrawal): readonly WithdrawalAction[] {
  const { status, slotId, review } = withdrawal;
  if (outcomeOf(status) !== 'pending') return [];
  if (mayBeOutOfBlock(withdrawal)) return ['boost', 'drop'];
  if (review) return WITHDRAWAL_ACTIONS;
  return slotId === null ? ['cancel'] : [];
}

function isAllowed(
  caller: Call['caller'],
  action: WithdrawalAction,
  { kind, chain, asset }: Withdrawal,
): boolean {
  return mayAct(caller, rolesFor(action, kind), { chain, asset: asset.symbol });
}
