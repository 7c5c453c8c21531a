import { randomUUID } from 'node:crypto';
import { startBitgo } from '../../src/sandbox/bitgo/index.ts';
import type { LocalEvm } from '../../src/sandbox/evm/index.ts';
import { type Quirks, startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import type { LocalChain } from '../../src/sandbox/local-chain.ts';
import { secretsOf as bitgoSecrets, simulated } from '../bitgo/setup.ts';
import { secretsOf as fireblocksSecrets } from '../fireblocks/setup.ts';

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
  const standIn = await startBitgo({ evm });
  const { enterprise, webhooks } = standIn;
  const wallet = await standIn.createWallet({ type });
  const requestsTo = (to: string) =>
    enterprise.transfers.filter((transfer) => transfer.to.toLowerCase() === to.toLowerCase());
  return {
    name: standIn.name,
    standIn,
    wallet,
    secrets: bitgoSecrets(standIn, wallet),
    withRefs: (section: LocalChain['config']) => standIn.withRefs(section),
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
export async function bitgoLedger(name: Parameters<typeof simulated>[1]) {
  const standIn = await startBitgo();
  const { network, newAddress, config } = simulated(standIn, name);
  const wallet = await standIn.createWallet({ network });
  const [coin, token = coin] = Object.keys(network.refs);
  const local = {
    config,
    coin,
    token,
    newAddress,
    balanceOf: (address, symbol) => network.balance(address, network.refs[symbol]),
    fund: async (to, symbol, units) =>
      network.deposit({ from: newAddress(), to, coin: network.refs[symbol], units, memo: null }),
  };
  const withRefs = (section) => standIn.withRefs(section, network);
  return { local, network, custodian: { name: standIn.name, standIn, wallet, withRefs } };
}

export const CUSTODIANS = [
  { name: 'Fireblocks', start: (evm: LocalEvm) => fireblocksOn(evm) },
  { name: 'BitGo', start: (evm: LocalEvm) => bitgoOn(evm) },
];
