import { randomUUID } from 'node:crypto';
import { type LocalBitgo, startBitgo, type WalletOptions } from '../../src/sandbox/bitgo/index.ts';
import type { LocalEvm } from '../../src/sandbox/evm/index.ts';
import {
  type LedgerFamily,
  LocalLedger,
  type Quirks,
  startFireblocks,
} from '../../src/sandbox/fireblocks/index.ts';
import type { LocalChain } from '../../src/sandbox/local-chain.ts';
import { secretsOf as bitgoSecrets, simulated } from '../providers/bitgo/setup.ts';
import { secretsOf as fireblocksSecrets } from '../providers/fireblocks/setup.ts';

type Ruling = 'allow' | 'deny' | 'ask';
type Claim = 'pending' | 'paid' | 'refused';

/** Both stand-ins with one empty wallet, in the same words, so that one test serves both. */
export type Custodian = Awaited<ReturnType<typeof fireblocksOn | typeof bitgoOn>>;

export async function fireblocksOn(local: LocalChain, quirks?: Quirks) {
  const standIn = await startFireblocks({ quirks });
  const { workspace } = standIn;
  const wallet = await standIn.createVault(local);
  const requestsTo = (to: string) =>
    workspace.transactions.filter(({ payment }) => payment?.to.toLowerCase() === to.toLowerCase());
  return {
    name: standIn.name,
    standIn,
    wallet,
    secrets: fireblocksSecrets(standIn),
    withRefs: (section: LocalChain['config']) => standIn.chainConfig(local, section),
    requestsTo,
    rule(ruling: Ruling) {
      workspace.policy = () =>
        (({ allow: 'allow', deny: 'block', ask: 'approve' }) as const)[ruling];
    },
    async decide(to: string, decision: 'approved' | 'rejected') {
      for (const request of requestsTo(to)) {
        if (decision === 'approved') workspace.approve(request);
        else workspace.cancel(request, 'REJECTED_BY_USER');
      }
    },
    boostInConsole: async (to: string) => workspace.replace(requestsTo(to)[0], 'boost'),
    payInConsole: async (payment) => standIn.transfer(wallet, payment),
    /** A new and genuinely signed webhook, whether or not its claim is true. */
    webhookClaiming(to: string, claim: Claim) {
      const status = { pending: 'SUBMITTED', paid: 'COMPLETED', refused: 'BLOCKED' }[claim];
      return standIn.notification({ ...requestsTo(to)[0], status });
    },
  };
}

export async function bitgoOn(evm: LocalEvm, type: 'hot' | 'custodial' = 'hot') {
  return bitgoWallet(await startBitgo({ evm }), { type });
}

async function bitgoWallet(standIn: LocalBitgo, options: WalletOptions) {
  const { enterprise, webhooks } = standIn;
  const wallet = await standIn.createWallet(options);
  const requestsTo = (to: string) =>
    enterprise.transfers.filter((transfer) => transfer.to.toLowerCase() === to.toLowerCase());
  return {
    name: standIn.name,
    standIn,
    wallet,
    secrets: bitgoSecrets(standIn, wallet),
    withRefs: (section: LocalChain['config']) => standIn.withRefs(section, options.network),
    requestsTo,
    rule(ruling: Ruling) {
      enterprise.policy = () => (ruling === 'ask' ? 'approval' : ruling);
    },
    async decide(to: string, decision: 'approved' | 'rejected') {
      for (const request of requestsTo(to)) await standIn.resolve(request, decision);
    },
    boostInConsole: (to: string) => standIn.doubleFee(requestsTo(to)[0]),
    payInConsole: (payment) => standIn.pay(wallet.ref, payment),
    webhookClaiming(to: string, claim: Claim) {
      const state = { pending: 'initialized', paid: 'confirmed', refused: 'rejected' }[claim];
      return webhooks.compose({ ...requestsTo(to)[0], state }, { nonce: randomUUID() });
    },
  };
}

/** A custodial wallet on a provider-only chain, and that chain as a judge. */
async function bitgoOnLedger(family: LedgerFamily) {
  const standIn = await startBitgo();
  const { network, newAddress, config } = simulated(standIn, family === 'generic' ? 'eos' : family);
  const [coin, token = coin] = Object.keys(network.refs);
  const local = {
    config,
    coin,
    token,
    newAddress,
    entries: network.credits,
    hold: (held: boolean) => Object.assign(network, { held }),
    balanceOf: (address, symbol) => network.balance(address, network.refs[symbol]),
    fund: async (to, symbol, units) =>
      network.deposit({ from: newAddress(), to, coin: network.refs[symbol], units, memo: null }),
  };
  return { local, custodian: await bitgoWallet(standIn, { network }) };
}

export async function fireblocksOnLedger(family: LedgerFamily) {
  const local = new LocalLedger(family);
  return { local, custodian: await fireblocksOn(local) };
}

export const CUSTODIANS = [
  { name: 'Fireblocks', onEvm: (evm: LocalEvm) => fireblocksOn(evm), onLedger: fireblocksOnLedger },
  { name: 'BitGo', onEvm: (evm: LocalEvm) => bitgoOn(evm), onLedger: bitgoOnLedger },
];
