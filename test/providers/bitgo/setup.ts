import { randomBytes } from 'node:crypto';
import { base32nopad, base58xrp, bech32 } from '@scure/base';
import { z } from 'zod';
import { evm } from '../../../src/chains/evm/plugin.ts';
import { base58Checksum, crc16, withChecksum } from '../../../src/chains/provider-only/encoding.ts';
import { bitcoin, generic, stellar, xrp } from '../../../src/chains/provider-only/plugin.ts';
import { bitgo as plugin } from '../../../src/providers/bitgo/plugin.ts';
import { type LocalBitgo, SimulatedNetwork, startBitgo } from '../../../src/sandbox/bitgo/index.ts';
import { startEvm } from '../../../src/sandbox/evm/index.ts';
import { Driver } from '../../conformance/driver.ts';
import { openChain, testRuntime } from '../../conformance/open.ts';

export const UNITS = { coin: 10n ** 15n + 1n, token: 1_000_001n };

/** Opens a wallet of the stand-in as a new process would. `changes` alters config sections. */
export function opener(bitgo: LocalBitgo, family, chainConfig, wallet, changes = {}) {
  return async (runtime = testRuntime(), providerChanges = {}) => {
    const chain = await openChain(
      family,
      { ...chainConfig, pollInterval: '20ms', ...changes.chain },
      runtime,
    );
    const { type: _, ...section } = { ...bitgo.config, ...changes.provider, ...providerChanges };
    const provider = await plugin.open(
      'bitgo',
      z.strictObject(plugin.keys).parse(section),
      runtime,
    );
    const config = { ...wallet.config, ...changes.wallet };
    const parsed = chain.parseDestination(config.address, null);
    const sender = provider.openSender(chain, {
      ref: config.ref,
      address: parsed.canonical ?? config.address,
      options: z.object(plugin.walletKeys).parse(config),
    });
    return { chain, provider, sender };
  };
}

export async function startOnEvm() {
  const local = await startEvm({ blockMs: 30 });
  const bitgo = await startBitgo({ evm: local });
  const chainConfig = bitgo.withRefs(local.config);
  return {
    local,
    bitgo,
    chainConfig,
    async newWallet(type = 'hot', changes = {}) {
      const wallet = await bitgo.createWallet({ type });
      await local.fund(wallet.address, local.coin, UNITS.coin * 1000n);
      await local.fund(wallet.address, local.token, UNITS.token * 1000n);
      return { ...wallet, open: opener(bitgo, evm, chainConfig, wallet, changes) };
    },
    async close() {
      await bitgo.close();
      await local.close();
    },
  };
}

const LEDGERS = {
  xrp: {
    family: xrp,
    refs: { XRP: 'txrp' },
    config: { network: 'testnet', assets: { XRP: { decimals: '6' } } },
    newAddress: () =>
      withChecksum(base58xrp, base58Checksum).encode(Buffer.of(0, ...randomBytes(20))),
  },
  stellar: {
    family: stellar,
    refs: { XLM: 'txlm' },
    config: { network: 'testnet', assets: { XLM: { decimals: '7' } } },
    newAddress: () =>
      withChecksum(base32nopad, crc16).encode(Buffer.of(6 << 3, ...randomBytes(32))),
  },
  bitcoin: {
    family: bitcoin,
    refs: { BTC: 'tbtc' },
    config: { network: 'testnet', assets: { BTC: { decimals: '8' } } },
    newAddress: () => bech32.encode('tb', [0, ...bech32.toWords(randomBytes(20))]),
  },
  eos: {
    family: generic,
    refs: { EOS: 'teos', CHEX: 'teos:CHEX' },
    config: {
      network: 'eos-testnet',
      addressPattern: '[a-z1-5.]{1,12}',
      memo: 'optional',
      assets: { EOS: { decimals: '4' }, CHEX: { decimals: '8', contract: 'testtoken111' } },
    },
    newAddress: () => String.fromCharCode(...randomBytes(12).map((byte) => 97 + (byte % 26))),
  },
};

/** A funded custodial wallet on a provider-only chain. */
export function simulated(bitgo: LocalBitgo, name: keyof typeof LEDGERS) {
  const { family, refs, config, newAddress } = LEDGERS[name];
  const network = new SimulatedNetwork({ refs, newAddress, fee: 12n });
  const chainConfig = bitgo.withRefs(config, network);
  return {
    network,
    newAddress,
    config: { family: family.family, ...config },
    symbol: Object.keys(refs)[0],
    async newWallet(changes = {}, type = 'custodial') {
      const wallet = await bitgo.createWallet({ network, type });
      for (const coin of Object.values(refs)) {
        network.deposit({
          from: newAddress(),
          to: wallet.address,
          coin,
          units: 10n ** 9n,
          memo: null,
        });
      }
      // The funding is not among the deposits that a test looks for.
      await network.arrivals();
      return { ...wallet, open: opener(bitgo, family, chainConfig, wallet, changes) };
    },
  };
}

export async function drive(wallet) {
  const runtime = testRuntime();
  return Object.assign(await Driver.start(() => wallet.open(runtime)), { runtime });
}

export function secretsOf(bitgo: LocalBitgo, { ref, config }) {
  const userKey = bitgo.enterprise.wallets.get(ref).userKey.slice(2);
  const secrets = [bitgo.accessToken.slice(0, 10), bitgo.webhooks.secret, userKey, 'xprv'];
  return config.passphrase ? [...secrets, config.passphrase] : secrets;
}
