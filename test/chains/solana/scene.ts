import {
  ACCOUNT_SIZE,
  createFreezeAccountInstruction,
  createInitializeAccount3Instruction,
  createMintToInstruction,
} from '@solana/spl-token';
import { Keypair, PublicKey, SystemProgram } from '@solana/web3.js';
import { onTestFinished } from 'vitest';
import { solana } from '../../../src/chains/solana/plugin.ts';
import type { Signer } from '../../../src/core/signer.ts';
import type { MintOptions } from '../../../src/sandbox/solana/faucet.ts';
import {
  type LocalSolana,
  type SolanaOptions,
  startSolana,
} from '../../../src/sandbox/solana/index.ts';
import { Driver, type Slot, type Withdrawal } from '../../conformance/driver.ts';
import { openChain, signerFor, testRuntime } from '../../conformance/open.ts';

export const SOL = 1_000_000_000n;
export const SEED = Buffer.alloc(32, 7);
/** Blocks are made only by hand. */
export const STILL = { blockMs: 3_600_000 };
/** More blocks than a blockhash lives, with the margin and finality. */
export const PAST_EXPIRY = 200;

interface LaneOptions extends SolanaOptions {
  config?: Record<string, unknown>;
  /** More tokens, which the wallet gets none of. */
  mints?: Record<string, MintOptions>;
  lamports?: bigint;
  wrapSigner?(signer: Signer): Signer;
}

/** Opens a token account that is not the owner's associated one, as any depositor can. */
export function openOtherAccount({ faucet, ledger }: LocalSolana, owner: string, symbol = 'USDC') {
  const { address, program: programId } = faucet.mint(symbol);
  const keys = Keypair.generate();
  const create = SystemProgram.createAccount({
    fromPubkey: faucet.address,
    newAccountPubkey: keys.publicKey,
    lamports: Number(ledger.vm.rentMinimum(ACCOUNT_SIZE)),
    space: ACCOUNT_SIZE,
    programId,
  });
  const open = createInitializeAccount3Instruction(
    keys.publicKey,
    address,
    new PublicKey(owner),
    programId,
  );
  faucet.run([create, open], [keys]);
  const fund = (units: bigint) =>
    faucet.run([
      createMintToInstruction(address, keys.publicKey, faucet.address, units, [], programId),
    ]);
  return { account: keys.publicKey, fund };
}

export function freeze({ faucet }: LocalSolana, account: PublicKey, symbol = 'USDC'): void {
  const { address, program } = faucet.mint(symbol);
  faucet.run([createFreezeAccountInstruction(account, address, faucet.address, [], program)]);
}

/** A funded wallet on a chain of its own, which is closed when the test ends. */
export async function startLane(options: LaneOptions = {}) {
  const local = await startSolana({ blockMs: 20, ...options });
  onTestFinished(() => local.close());
  const assets = { ...(local.config.assets as object) };
  for (const [symbol, mint] of Object.entries(options.mints ?? {})) {
    const contract = local.faucet.addMint(symbol, mint).address.toBase58();
    Object.assign(assets, { [symbol]: { decimals: '6', contract } });
  }
  const wallet = await local.newWallet();
  local.faucet.fund(wallet.address, 'SOL', options.lamports ?? 100n * SOL);
  local.faucet.fund(wallet.address, 'USDC', 10n ** 12n);
  local.advance(40);

  const config = { ...local.config, pollInterval: '10ms', assets, ...options.config };
  const runtime = testRuntime();
  const driver = await Driver.start(async () => {
    const chain = await openChain(solana, config, runtime);
    const signer = await signerFor(chain, wallet.key);
    const wrapped = options.wrapSigner?.(signer) ?? signer;
    return { chain, sender: chain.selfManaged.openSender(wrapped, {}, SEED) };
  });

  const pay = (symbol = 'SOL', units = 1_000_000n, to = local.newAddress(), memo?: string) =>
    driver.pay({ to, symbol, units, memo });
  return {
    local,
    wallet,
    driver,
    config,
    runtime,
    pay,
    received: ({ payment }: Withdrawal) =>
      local.balanceOf(payment.destination.address, payment.asset.symbol),
    /** Offers one payment, and forgets it. Undefined if it would have been signed. */
    async refusal(...payment: Parameters<typeof pay>) {
      local.advance(2);
      pay(...payment);
      const { refusals } = await driver.prepare();
      driver.queue = [];
      return refusals[0] && { retry: refusals[0].retry, ...refusals[0].reason };
    },
    /** Puts a stored slot in a block, unobserved. Returns the block's height. */
    async land(slot: Slot) {
      const landed = () => local.ledger.landed(slot.attempts[0]?.key ?? '');
      await driver.until(
        () => landed() !== undefined,
        async () => void (await driver.send([slot])),
      );
      return landed()?.height ?? 0;
    },
    /** Observes this many times, and sends nothing. */
    glance(times = 8) {
      let looks = 0;
      return driver.watch(() => looks++ >= times);
    },
    /** Collects the methods that the first endpoint is asked for. */
    calls() {
      const methods: string[] = [];
      local.faults.choose = (_, { body }) => void methods.push(JSON.parse(`${body}`).method);
      return methods;
    },
  };
}
