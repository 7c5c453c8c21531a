import type { Schemas } from './client.ts';
import {
  IN_POLICY_REVIEW,
  IN_QUEUE,
  IN_SLOT,
  LANE_PROBLEMS,
  MEND_SIGNER,
  RETRIED,
  remedyIn,
  UNPROVEN,
} from './reasons.ts';

// What to tell an operator. The command line and the console share it, and the package exports none.

type Withdrawal = Schemas['Withdrawal'];
type Pause = Schemas['Lane']['pausedBy'][number];

export type Action = Withdrawal['actions'][number];
type Replacement = Withdrawal['replacements'][number];

export interface Advice {
  why: string;
  whatToDo: string;
}

interface WithdrawalAdvice extends Advice {
  /** What someone with the right role might do. Its own `actions` are what this key can. */
  actions: Action[];
}

const NOTHING = 'Nothing. It goes on by itself.';
const NO_SECOND_PAYMENT = 'Do not pay it another way: it can still land.';
/** In these a payment can look lost, and has left Sluice. */
const MAY_LAND: readonly Withdrawal['status'][] = [
  'SUBMITTED',
  'PROVIDER_TIMEOUT',
  'REPLACED',
  'STUCK',
];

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
    'Sluice tries again. If the reason stays the same, fix what it names.',
    'cancel',
  ),
  ROUTED: advice('A lane is signing it.', NOTHING),
  SUBMITTED: advice('It is stored, and is being handed to the network or the provider.', NOTHING),
  PROVIDER_TIMEOUT: advice(
    'The node or the provider may or may not have it.',
    'Sluice looks it up and sends the same thing again. If it lasts, check the endpoint.',
  ),
  BROADCASTED: advice('It is on the network, and not yet in a block.', NOTHING),
  REPLACED: advice('A boost or a drop is being sent.', 'Wait: whichever lands decides.'),
  CONFIRMING: advice(
    'It is in a block that is not final yet.',
    'Nothing, unless it lasts. Then run sluice check: a development node may finalise nothing.',
  ),
  NEEDS_REVIEW: advice(
    'Sluice cannot prove whether it was paid.',
    'An approver compares the evidence with the chain, then resolves it. The funds stay held until then.',
    'resolve',
  ),
};

/** For a stuck payment, given what its backend can do to it. */
function remedyWith(replacements: readonly Replacement[]): string {
  const [boost, drop] = [replacements.includes('boost'), replacements.includes('drop')];
  if (boost && drop) return 'An operator can boost it, or drop it to give up.';
  if (boost) return 'An operator can boost it.';
  if (drop) return 'Its backend cannot raise the fee. Wait, or an operator can drop it to give up.';
  return 'Its backend can neither boost nor drop it, so wait. If it expires unpaid, Sluice sends it again.';
}

/** Where the reason says more than the status does. */
const BEFORE_REVIEW = [...IN_POLICY_REVIEW, ...IN_QUEUE, ...RETRIED, ...IN_SLOT];

/** Null once it has ended. */
export function adviseOnWithdrawal(withdrawal: Withdrawal): WithdrawalAdvice | null {
  const { status, outcome, reason, replacements } = withdrawal;
  if (outcome !== 'pending') return null;
  const usual = adviseOnStatus(withdrawal);
  const actions = [...usual.actions, ...replacements];
  const why = reason ? reason.message.replace(/\.?$/, '.') : usual.why;
  const remedy = reason ? remedyFor(status, reason.code, usual.whatToDo) : usual.whatToDo;
  const whatToDo = MAY_LAND.includes(status) ? `${remedy} ${NO_SECOND_PAYMENT}` : remedy;
  return { why, whatToDo, actions };
}

/** A cause adds to the usual advice where that says what may be done. */
function remedyFor(status: Withdrawal['status'], code: string, usual: string): string {
  if (status === 'NEEDS_REVIEW') return `${usual} ${remedyIn(UNPROVEN, code) ?? ''}`.trim();
  const remedy = remedyIn(BEFORE_REVIEW, code);
  if (!remedy) return usual;
  return status === 'STUCK' ? `${remedy} ${usual}` : remedy;
}

function adviseOnStatus({ status, review, replacements }: Withdrawal): WithdrawalAdvice {
  if (status === 'STUCK') {
    return advice('It has not been included in the time allowed.', remedyWith(replacements));
  }
  if (status === 'POLICY_REVIEW' && !review) {
    const whatToDo = 'Nothing, unless it lasts. Then check the screening service.';
    return advice('It is being screened.', whatToDo, 'cancel');
  }
  return BY_STATUS[status] ?? advice('It is on its way.', NOTHING);
}

/** The hash to look up. Once it has ended unpaid, `txHash` may be one that never landed. */
export function transactionOf({ outcome, txHash, attempts }: Withdrawal): string | null {
  if (outcome !== 'not_paid') return txHash;
  return attempts.findLast(({ landed }) => landed)?.txHash ?? null;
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
    whatToDo: 'It resumes once that is in a block. If it lasts, see what that withdrawal allows.',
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
      'Find out who sent it. If the key may have leaked, empty the wallet. Otherwise sync the lane.',
  },
  issuer: {
    why: "A token's issuer has locked the wallet.",
    whatToDo: 'Ask the issuer why. It resumes once the wallet is unlocked.',
  },
};

export const STALL_ADVICE: Advice = {
  why: 'All that it has sent lately has expired, and nothing has landed since.',
  whatToDo:
    'Sluice keeps sending. Check whether the chain is congested, and that its endpoints pass transactions on.',
};

export const FREEZE_ADVICE: Advice = {
  why: 'A freeze covers its chain, so it signs no payment.',
  whatToDo: 'Lift the freeze once the cause is dealt with.',
};

export function neverSeen(userId: string): string {
  return `Sluice has never seen the user "${userId}". Ids are exact, and capitals count.`;
}

const PROBLEM_STATES: Record<string, string> = {
  not_driven: 'has no driver',
  not_checked: 'is being checked',
  asset_stopped: 'cannot pay a token',
};

/** For a lane that has a `problem`. `state` follows the lane's name. */
export function adviseOnProblem({ code }: { code: string }): { state: string; whatToDo: string } {
  const [state, otherwise] = code.includes('sign')
    ? ['cannot sign', MEND_SIGNER]
    : ['cannot work', 'Fix its endpoint, provider or config. It tries again by itself.'];
  return {
    state: PROBLEM_STATES[code] ?? state,
    whatToDo: remedyIn(LANE_PROBLEMS, code) ?? otherwise,
  };
}
