import type { Choice } from '../../client/sandbox.ts';
import { GWEI } from '../../sandbox/evm/node.ts';
import type { Fault } from '../../sandbox/faults.ts';
import type { LocalChain } from '../../sandbox/local-chain.ts';
import { firstWallet, type World } from './world.ts';

interface FaultChoice extends Choice {
  evmOnly?: boolean;
}

/** Even a plain transfer then costs more than the chain's ceiling of 0.01. */
const BASE_FEE = { usual: GWEI, spike: 500n * GWEI };

export const FAULTS = [
  {
    name: 'underprice',
    title: 'Underpriced lane',
    description: "Blocks ignore hot-1's first offer for each nonce. Sluice boosts it by itself.",
    evmOnly: true,
  },
  {
    name: 'fee-spike',
    title: 'Fee spike',
    description:
      'Fees jump above the ceiling just after the next send. That waits for your boost, with a ceiling of 0.2.',
    evmOnly: true,
  },
  {
    name: 'congest',
    title: 'Full blocks',
    description: 'Transactions are accepted and none is included, whatever its fee.',
  },
  {
    name: 'lose-replies',
    title: 'Lost replies',
    description: 'Each send arrives, and its answer never comes back.',
  },
  { name: 'outage', title: 'Endpoint down', description: 'Every call to the chain fails.' },
] as const satisfies readonly FaultChoice[];

export type FaultName = (typeof FAULTS)[number]['name'];

/** Makes a chain misbehave in these ways, and in no other. */
export function applyFaults(world: World, chain: LocalChain, active: ReadonlySet<FaultName>): void {
  chain.hold(active.has('congest'));
  chain.faults.choose = (call): Fault | undefined => {
    if (active.has('outage')) return { kind: 'refuse', status: 503 };
    return call === 'send' && active.has('lose-replies') ? { kind: 'lose-reply' } : undefined;
  };
  const { evm } = world;
  if (chain !== evm) return;
  const { address } = firstWallet(world);
  if (!active.has('fee-spike')) evm.node.fees.baseFee = BASE_FEE.usual;
  evm.node.keepsPending = ({ from, nonce, hash, feeCap }) => {
    if (active.has('fee-spike')) {
      evm.node.fees.baseFee = BASE_FEE.spike;
      if (feeCap < BASE_FEE.spike) return true;
    }
    if (!active.has('underprice') || from !== address) return false;
    return evm.sent.find((sent) => sent.from === from && sent.nonce === nonce)?.hash === hash;
  };
}
