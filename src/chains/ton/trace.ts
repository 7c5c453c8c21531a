import type { MessageRelaxed, Transaction } from '@ton/core';
import { invariant, type Reason } from '../../core/errors.ts';
import { TOKEN_LOCKED, type UnpaidCause } from '../../core/sender.ts';
import { readCredit, readJettonTransfer, readNotification } from './bodies.ts';
import {
  balanceChange,
  bounceOf,
  executed,
  exitCodeOf,
  type Internal,
  idOf,
  received,
  sent,
  type TransactionId,
} from './executed.ts';

// A payment is a chain of messages, each run by another account in another block. These functions
// decide, one transaction at a time, where it has got to. Addresses are in raw form.

/** How the reference jetton wallet and the stablecoin one report too few jettons or too little gas. */
const TOO_FEW_JETTONS = [706, 47];
const TOO_LITTLE_GAS = [709, 48, -14];
/** How the stablecoin one reports that its issuer has locked it. */
const LOCKED = 45;

/**
 * `coin`: to the recipient. `request`: to the payer's jetton wallet. `credit`: on to the
 * recipient's. `restore`: a credit that bounced. `change`: coin on its way back to the payer.
 */
export type Leg = 'coin' | 'request' | 'credit' | 'restore' | 'change';

/** A message that was sent, and whose transaction has not been found yet. */
export type Hop = {
  leg: Leg;
  from: string;
  to: string;
  lt: string;
  sentAt: number;
  /** Where a search of a long history broke off. */
  resumeAt?: TransactionId;
};

export type Outcome =
  | { kind: 'delivered' }
  | { kind: 'unpaid'; cause: UnpaidCause; reason: Reason }
  | { kind: 'unclear'; reason: Reason; units?: string };

export type Trace = {
  payer: string;
  recipient: string;
  units: string;
  isJetton: boolean;
  hops: Hop[];
  outcome: Outcome | null;
  /** The hashes of the transactions on its way, for the proof. */
  path: string[];
  /** The coin that has come back to the payer, less the fees for receiving it. */
  returned: string;
};

type Step = { outcome?: Outcome; hops?: Hop[] };

/** One trace for each message that was asked for. The wallet leaves out those it cannot afford. */
export function tracesOf(
  payer: string,
  asked: MessageRelaxed[],
  transaction: Transaction,
): Trace[] {
  const unclaimed = sent(transaction);
  return asked.map((message) => {
    const index = unclaimed.findIndex((one) => isSameMessage(one, message));
    const [emitted] = index < 0 ? [] : unclaimed.splice(index, 1);
    if (emitted) return traceOf(emitted);
    const trace = { ...describe(message), payer, hops: [], path: [], returned: '0' };
    const cause = trace.isJetton ? 'insufficient-gas' : 'insufficient-liquidity';
    return {
      ...trace,
      outcome: unpaid(cause, 'skipped', 'The wallet could not afford to send it'),
    };
  });
}

/** Whether its message is among the transaction's, where a receipt gives it a place. */
export function wasSent({ outcome }: Trace): boolean {
  return outcome?.kind !== 'unpaid' || outcome.reason.code !== 'skipped';
}

/** `mayBeJetton` is false for a payment of coin, whose body could imitate a jetton transfer. */
export function traceOf(message: Internal, mayBeJetton = true): Trace {
  const payment = describe(message, mayBeJetton);
  const hops = [hop(payment.isJetton ? 'request' : 'coin', message)];
  const payer = message.info.src.toRawString();
  return { ...payment, payer, hops, outcome: null, path: [], returned: '0' };
}

/** The trace once the transaction that ran `arrived` is known. */
export function afterArrival(trace: Trace, arrived: Hop, transaction: Transaction): Trace {
  const others = trace.hops.filter((other) => other !== arrived);
  if (arrived.leg === 'change') {
    const returned = String(BigInt(trace.returned) + balanceChange(transaction));
    return { ...trace, hops: others, returned };
  }
  const { outcome = trace.outcome, hops = [] } = LEGS[arrived.leg](trace, transaction);
  // A recipient that sends coin back of its own accord makes a deposit, which is not change.
  const change = sent(transaction)
    .filter(({ info }) => info.dest.toRawString() === trace.payer)
    .filter(({ info }) => trace.isJetton || info.bounced)
    .map((message) => hop('change', message));
  const path = [...trace.path, idOf(transaction).hash];
  return { ...trace, outcome, hops: [...others, ...hops, ...change], path };
}

/** The outcome, once it may be acted on: what was not paid must first be back. */
export function settledOutcome({ outcome, hops }: Trace): Outcome | null {
  return outcome?.kind === 'delivered' || hops.length === 0 ? outcome : null;
}

const LEGS: Record<Exclude<Leg, 'change'>, (trace: Trace, transaction: Transaction) => Step> = {
  // Coin stays with the recipient unless it is sent back, whether or not any code ran or failed.
  coin(_, transaction) {
    if (!bounceOf(transaction)) return { outcome: { kind: 'delivered' } };
    const code = exitCodeOf(transaction);
    const why =
      code === null
        ? 'The address is bounceable and no contract ran there: use its non-bounceable form'
        : `The recipient's contract refused it with code ${code}`;
    return { outcome: unpaid('failed', 'bounced', why) };
  },

  request(trace, transaction) {
    if (!executed(transaction)) return { outcome: refusedRequest(exitCodeOf(transaction)) };
    const [credit, ...more] = creditsOf(transaction);
    if (credit && more.length === 0 && readCredit(credit.body) === BigInt(trace.units)) {
      return { hops: [hop('credit', credit)] };
    }
    return { outcome: unclear("The wallet's jetton contract did not pass on the exact amount") };
  },

  credit(trace, transaction) {
    if (!executed(transaction)) {
      const bounce = bounceOf(transaction);
      if (bounce) return { hops: [hop('restore', bounce)] };
      return { outcome: unclear('The jettons were not credited, and did not bounce') };
    }
    if (creditsOf(transaction).length > 0) {
      return { outcome: unclear("The recipient's jetton wallet passed some jettons on") };
    }
    for (const { info, body } of sent(transaction)) {
      const units = readNotification(body)?.toString();
      if (units === undefined) continue;
      if (units !== trace.units || info.dest.toRawString() !== trace.recipient) {
        return { outcome: { ...unclear('Another amount or owner was credited'), units } };
      }
    }
    return { outcome: { kind: 'delivered' } };
  },

  restore(_, transaction) {
    if (!executed(transaction)) {
      return { outcome: unclear('The jettons bounced, and the wallet did not take them back') };
    }
    return { outcome: unpaid('failed', 'bounced', "The recipient's jetton wallet refused them") };
  },
};

/** The `hopKey` of the message that a transaction ran. */
export function arrivalKey(transaction: Transaction): string | undefined {
  const info = received(transaction)?.info;
  return info && `${info.src.toRawString()} ${info.createdLt}`;
}

/** An account never sends two messages at one logical time. */
export function hopKey({ from, lt }: Hop): string {
  return `${from} ${lt}`;
}

function refusedRequest(code: number | null): Outcome {
  if (code === null || TOO_FEW_JETTONS.includes(code)) {
    return unpaid(
      'insufficient-liquidity',
      'insufficient_jettons',
      'The wallet has too few jettons',
    );
  }
  if (TOO_LITTLE_GAS.includes(code)) {
    return unpaid('insufficient-gas', 'jetton_gas_too_low', 'This jetton needs a higher jettonGas');
  }
  if (code === LOCKED)
    return unpaid('lapsed', TOKEN_LOCKED, "The issuer has locked the wallet's jettons");
  return unpaid('failed', 'jetton_refused', `The jetton refused the transfer with code ${code}`);
}

function describe(
  { info, body }: MessageRelaxed,
  mayBeJetton = true,
): Pick<Trace, 'recipient' | 'units' | 'isJetton'> {
  invariant(info.type === 'internal', 'a payment is an internal message');
  const transfer = mayBeJetton ? readJettonTransfer(body) : undefined;
  const { to, units } = transfer ?? { to: info.dest, units: info.value.coins };
  return { recipient: to.toRawString(), units: String(units), isJetton: transfer !== undefined };
}

function isSameMessage({ info, body }: Internal, asked: MessageRelaxed): boolean {
  return (
    asked.info.type === 'internal' &&
    info.dest.equals(asked.info.dest) &&
    info.value.coins === asked.info.value.coins &&
    info.bounce === asked.info.bounce &&
    body.equals(asked.body)
  );
}

function creditsOf(transaction: Transaction): Internal[] {
  return sent(transaction).filter(({ body }) => readCredit(body) !== undefined);
}

function hop(leg: Leg, { info }: Internal): Hop {
  const [from, to] = [info.src.toRawString(), info.dest.toRawString()];
  return { leg, from, to, lt: String(info.createdLt), sentAt: info.createdAt };
}

function unpaid(cause: UnpaidCause, code: string, message: string): Outcome {
  return { kind: 'unpaid', cause, reason: { code, message } };
}

function unclear(message: string): Outcome & { kind: 'unclear' } {
  return { kind: 'unclear', reason: { code: 'unexpected_jetton_behaviour', message } };
}
