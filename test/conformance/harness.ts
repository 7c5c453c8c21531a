import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import type { Chain } from '../../src/core/chain.ts';
import { BackendError, invariant } from '../../src/core/errors.ts';
import type { FamilyPlugin } from '../../src/core/plugin.ts';
import type { Runtime } from '../../src/core/runtime.ts';
import type { AnySender } from '../../src/core/sender.ts';
import type { Signer } from '../../src/core/signer.ts';
import type { Faults } from '../../src/sandbox/faults.ts';
import type { LocalChain, LocalPayment } from '../../src/sandbox/local-chain.ts';
import { localSigner } from '../../src/signers/local.ts';
import { openChain, openSender, signerFor } from './open.ts';

/** What a backend gives the suite. */
export interface Harness {
  /** The judge. A node that the user supplies has no `hold` or `evict`. */
  local: Pick<LocalChain, 'coin' | 'token' | 'newAddress' | 'balanceOf'> &
    Partial<Pick<LocalChain, 'hold' | 'evict'>>;
  /** Between the sender and its backend: the node, or the provider. */
  faults?: Faults;
  /** A small payment of each asset that a new address can receive. */
  units: Units;
  /** A new wallet that holds at least 100 such payments of each asset, and their fees. */
  newWallet(): Promise<TestWallet>;
  /** Whether `history` can read a payment's reference back. */
  keepsReference?: boolean;
  close(): Promise<void>;
}

export type Units = { coin: bigint; token: bigint };

export interface TestWallet {
  /** A new chain and sender at each call, as a new process would have. */
  open(runtime: Runtime): Promise<{ chain: Chain; sender: AnySender }>;
  /** Where Sluice signs: a sender for the same address that has no key. */
  watch?(chain: Chain, address: string): AnySender;
  /** Pays from this wallet behind Sluice's back. */
  payOutside?(payment: LocalPayment): Promise<unknown>;
  /** Keys, tokens and URLs that must never show. */
  secrets: string[];
  /** Where Sluice signs: the suite replaces `fails` to break some signatures. */
  signing?: { fails(): boolean };
}

export interface SelfManagedOptions {
  units: Units;
  /** What each new wallet gets. A thousand payments of each asset unless given. */
  funds?: Units;
  /** The family's own wallet keys, as text. */
  wallet?: Record<string, unknown>;
  keepsReference?: boolean;
}

/** The whole harness of a family that Sluice signs for, on its local chain. */
export function selfManaged(
  plugin: FamilyPlugin,
  local: LocalChain,
  options: SelfManagedOptions,
): Harness {
  const { units, funds = { coin: units.coin * 1000n, token: units.token * 1000n } } = options;
  return {
    local,
    faults: local.faults,
    units,
    keepsReference: options.keepsReference,
    async newWallet() {
      const wallet = await local.newWallet();
      await local.fund(wallet.address, local.coin, funds.coin);
      await local.fund(wallet.address, local.token, funds.token);
      return {
        ...keyWallet(plugin, local.config, wallet.key, options.wallet),
        payOutside: (payment) => local.pay(wallet, payment),
      };
    },
    close: () => local.close(),
  };
}

/** Whether the user has supplied a node of this family. */
export function nodeSupplied(plugin: FamilyPlugin): boolean {
  return variable(plugin, 'CONFIG') !== undefined;
}

/**
 * A node of the user's own. `SLUICE_<FAMILY>_CONFIG` names a YAML file that holds a chain's section
 * with one token, and `SLUICE_<FAMILY>_KEY` is a funded test wallet that nothing else is using.
 * What the suite pays goes to throwaway addresses and is lost.
 */
export async function suppliedNode(
  plugin: FamilyPlugin,
  options: SelfManagedOptions,
): Promise<Harness> {
  const [file, key] = [variable(plugin, 'CONFIG'), variable(plugin, 'KEY')];
  invariant(file && key, `SLUICE_${plugin.family.toUpperCase()}_CONFIG and _KEY are both set`);
  const config = parse(readFileSync(file, 'utf8'), { schema: 'failsafe' });
  const chain = await openChain(plugin, config);
  const token = [...chain.settings.assets.values()].find(({ contract }) => contract !== null);
  invariant(token, 'the config has a token');

  // Only a sender can read an account's balances, so each recipient gets one.
  const owner = await signerFor(chain, key);
  const accounts = new Map<string, AnySender>();
  const follow = (signer: Signer) => {
    const sender = openSender(plugin, chain, signer, options.wallet);
    accounts.set(sender.address, sender);
    return sender.address;
  };
  follow(owner);

  return {
    local: {
      coin: chain.settings.coin.symbol,
      token: token.symbol,
      newAddress: () => follow(localSigner(owner.curve, randomBytes(32))),
      async balanceOf(address, symbol) {
        const units = (await accounts.get(address)?.balances('final'))?.units.get(symbol);
        invariant(units !== undefined, 'the suite asks only about its own accounts');
        return units;
      },
    },
    units: options.units,
    keepsReference: options.keepsReference,
    newWallet: async () => keyWallet(plugin, config, key, options.wallet),
    close: async () => {},
  };
}

function keyWallet(
  plugin: FamilyPlugin,
  config: LocalChain['config'],
  key: string,
  wallet?: Record<string, unknown>,
): TestWallet {
  const signing = { fails: () => false };
  return {
    signing,
    watch: (chain, address) =>
      chain.selfManaged.openWatcher(address, z.object(plugin.walletKeys ?? {}).parse(wallet ?? {})),
    secrets: [key, ...[config.rpc].flat().map(String)],
    async open(runtime) {
      const chain = await openChain(plugin, config, runtime);
      const signer = await signerFor(chain, key);
      const sign: Signer['sign'] = async (message, signal) => {
        if (signing.fails()) throw new BackendError('signer_unavailable', 'The signer is down');
        return signer.sign(message, signal);
      };
      return { chain, sender: openSender(plugin, chain, { ...signer, sign }, wallet) };
    },
  };
}

function variable({ family }: FamilyPlugin, name: string): string | undefined {
  return process.env[`SLUICE_${family.toUpperCase()}_${name}`] || undefined;
}
