import type { Schemas } from './client.ts';

// What to tell an operator. The command line and the console share it, and the package exports none.

type Withdrawal = Schemas['Withdrawal'];
type Pause = Schemas['Lane']['pausedBy'][number];

export type Action = 'cancel' | 'boost' | 'drop' | 'approve' | 'reject' | 'resolve';

export interface Advice {
  why: string;
  whatToDo: string;
}

interface WithdrawalAdvice extends Advice {
  /** What a person might do to it now. The API has the last word. */
  actions: Action[];
}

const NOTHING = 'Nothing. It goes on by itself.';
const NO_SECOND_PAYMENT = 'Do not pay it another way: it can still land.';

function advice(why: string, whatToDo: string, ...actions: Action[]): WithdrawalAdvice {
  return { why, whatToDo, actions };
}

const BY_STATUS: Partial<Record<Withdrawal['status'], WithdrawalAdvice>> = {
  HELD: advice(
    'It is waiting for a lane with room.',
    "Nothing, unless it lasts. Then see whether its chain's lanes are paused.",
    'cancel',
  ),
  POLICY_REVIEW: advice(
    'Policy holds it for screening or approval.',
    'An approver who did not create it approves or rejects it.',
    'approve',
    'reject',
  ),
  WAITING_FOR_GAS: advice(
    'No wallet can pay the network fee.',
    "Send the chain's native coin to one of its wallets. Sluice notices and goes on.",
    'cancel',
  ),
  WAITING_FOR_LIQUIDITY: advice(
    'No single wallet holds the amount.',
    "Send the asset to one of the chain's wallets. Sluice notices and goes on.",
    'cancel',
  ),
  FAILED_RETRYABLE: advice(
    'The last try certainly did not pay.',
    'Sluice tries again. If the reason stays the same, mend what it names.',
    'cancel',
  ),
  ROUTED: advice('A lane is signing it.', NOTHING),
  SUBMITTED: advice('It is stored, and is being handed to the network or the provider.', NOTHING),
  PROVIDER_TIMEOUT: advice(
    'The node or the provider may or may not have it.',
    `Sluice looks it up and sends the same thing again. If it lasts, check the endpoint. ${NO_SECOND_PAYMENT}`,
  ),
  BROADCASTED: advice('It is on the network, and not yet in a block.', NOTHING, 'boost', 'drop'),
  STUCK: advice(
    'It has not been included in the time allowed.',
    `Wait for an automatic boost, boost it yourself, or drop it to give up. ${NO_SECOND_PAYMENT}`,
    'boost',
    'drop',
  ),
  REPLACED: advice(
    'A boost or a drop is being sent.',
    `Wait: whichever lands decides. ${NO_SECOND_PAYMENT}`,
    'boost',
    'drop',
  ),
  CONFIRMING: advice('It is in a block that is not final yet.', NOTHING),
  NEEDS_REVIEW: advice(
    'Sluice cannot prove whether it was paid.',
    'An approver compares the evidence with the chain, then resolves it. The funds stay held until then.',
    'resolve',
  ),
};

/** Where the reason says more than the status does. */
const BY_REASON: Record<string, string> = {
  frozen: 'Lift the freeze that covers it, once the cause is dealt with.',
  fee_above_ceiling:
    'Wait for fees to fall, or raise maxNetworkFee. Once it is signed, a boost can name a ceiling of its own.',
  insufficient_gas:
    "Send the chain's native coin to a wallet that lacks it. Sluice notices and goes on.",
  provider_approval: "Approve or reject it in the provider's own console.",
  endpoint_unavailable: "Check the chain's endpoints. Sluice goes on once one answers.",
  screening_unavailable: 'Check the screening service. Sluice keeps asking it.',
  travel_rule_required: 'The service that created it supplies the Travel Rule data.',
  in_recovery: 'Check what is unexplained on each paused lane of the chain, then sync the lane.',
};

/** Null once it has ended. */
export function adviseOnWithdrawal({
  status,
  outcome,
  reason,
  review,
}: Pick<Withdrawal, 'status' | 'outcome' | 'reason' | 'review'>): WithdrawalAdvice | null {
  if (outcome !== 'pending') return null;
  const screening = status === 'POLICY_REVIEW' && !review;
  const usual = screening
    ? advice('It is being screened.', 'Nothing, unless it lasts. Then check the screening service.')
    : (BY_STATUS[status] ?? advice('It is on its way.', NOTHING));
  if (!reason) return usual;
  const whatToDo = (!review && BY_REASON[reason.code]) || usual.whatToDo;
  return { why: reason.message.replace(/\.?$/, '.'), whatToDo, actions: usual.actions };
}

const BY_DEPOSIT_STATUS: Partial<Record<Schemas['Deposit']['status'], Advice>> = {
  CONFIRMING: { why: 'Its transaction is not final yet.', whatToDo: NOTHING },
  SCREENING: {
    why: 'It is being screened.',
    whatToDo: 'Nothing, unless it lasts. Then check the screening service.',
  },
  QUARANTINED: {
    why: 'It is kept apart, and its user cannot spend it.',
    whatToDo:
      'An approver releases it to its user, or refunds it to an address. A flagged one may take several approvers to release.',
  },
  REFUNDING: {
    why: 'Its refund is under way.',
    whatToDo: "Nothing, unless it lasts. Then look at the refund's withdrawal.",
  },
};

/** Null once it has ended. */
export function adviseOnDeposit({ status }: Pick<Schemas['Deposit'], 'status'>): Advice | null {
  return BY_DEPOSIT_STATUS[status] ?? null;
}

export const PAUSE_ADVICE: Record<Pause, Advice> = {
  stuck: {
    why: 'Its oldest transaction has not been included in time.',
    whatToDo: 'It resumes once that is in a block. If it lasts, boost or drop that withdrawal.',
  },
  gap: {
    why: 'A send went unanswered, so a nonce is unsettled.',
    whatToDo:
      "It resumes once a look-up or a resend settles it. If it lasts, check the chain's endpoints.",
  },
  operator: {
    why: 'An operator paused it.',
    whatToDo: 'Resume it when the cause is dealt with.',
  },
  reconciliation: {
    why: 'Money or a nonce left the wallet without explanation.',
    whatToDo:
      'Find out who sent it. If the key may have leaked, sweep the wallet. Otherwise sync the lane.',
  },
};
