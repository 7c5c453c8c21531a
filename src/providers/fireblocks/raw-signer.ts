import { createPublicKey, randomUUID, verify } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import secp256k1 from 'secp256k1';
import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { Curve, Signer } from '../../core/signer.ts';
import type { RawOptions } from '../../signers/fireblocks-raw.ts';
import { ProviderFailure } from '../throttle.ts';
import type { FireblocksApi } from './api.ts';
import { ApiRefusal, DUPLICATE_EXTERNAL_ID, isForbidden } from './errors.ts';
import type { Transaction } from './replies.ts';
import { stateOf, statusOf } from './status.ts';

const MESSAGES_PER_REQUEST = 127;
const FIRST_POLL_MS = 20;
const MAX_POLL_MS = 1000;
const MAX_CREATES = 3;
const ALGORITHMS = { secp256k1: 'MPC_ECDSA_SECP256K1', ed25519: 'MPC_EDDSA_ED25519' } as const;

interface Batch {
  /** In hex. */
  contents: Set<string>;
  signals: AbortSignal[];
  signed: Promise<Transaction>;
}

export async function openRawSigner(
  api: FireblocksApi,
  curve: Curve,
  options: RawOptions,
): Promise<Signer> {
  const bytes = hexBytes(options.publicKey ?? (await fetchPublicKey(api, curve, options)));
  const valid =
    curve === 'ed25519'
      ? bytes.length === 32
      : [33, 65].includes(bytes.length) && secp256k1.publicKeyVerify(bytes);
  if (!valid) throw new BackendError('invalid_key', `The vault's key is not a ${curve} public key`);
  const publicKey = curve === 'ed25519' ? bytes : secp256k1.publicKeyConvert(bytes, false);
  const batcher = new Batcher(api, options);

  return {
    curve,
    publicKey,
    async sign(message, signal) {
      const content = Buffer.from(message).toString('hex');
      const { signedMessages } = await batcher.request(content, signal);
      const signed = signedMessages?.find((one) => one.content?.toLowerCase() === content);
      const given = hexBytes(signed?.signature?.fullSig ?? '');
      const check = curve === 'ed25519' ? checkedEd25519 : checkedSecp256k1;
      const signature = given.length === 64 ? check(given, message, publicKey) : undefined;
      if (signature) return signature;
      throw new BackendError('bad_signature', "Fireblocks' signature is not the vault's");
    },
  };
}

/** Messages that are asked for together share one request, and so one turn and one approval. */
class Batcher {
  #open: Batch | undefined;

  constructor(
    readonly api: FireblocksApi,
    readonly options: RawOptions,
  ) {}

  request(content: string, signal: AbortSignal): Promise<Transaction> {
    if (signal.aborted) return Promise.reject(tooLate());
    if (!this.#open || this.#open.contents.size >= MESSAGES_PER_REQUEST) {
      const signed = sleep(0).then(() => this.#sign(batch));
      const batch: Batch = { contents: new Set(), signals: [], signed };
      this.#open = batch;
    }
    const { contents, signals, signed } = this.#open;
    contents.add(content);
    signals.push(signal);
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(tooLate());
      signal.addEventListener('abort', giveUp, { once: true });
      signed.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
    });
  }

  async #sign(batch: Batch): Promise<Transaction> {
    if (this.#open === batch) this.#open = undefined;
    const txId = await this.#create([...batch.contents]);
    let waitMs = FIRST_POLL_MS;
    while (!batch.signals.every(({ aborted }) => aborted)) {
      await sleep(waitMs);
      waitMs = Math.min(waitMs * 2, MAX_POLL_MS);
      const transaction = await this.api.byId(txId).catch(nullInOutage);
      if (!transaction) continue;
      const { stage } = stateOf(transaction);
      if (stage === 'completed') return transaction;
      if (stage !== 'stopped' && stage !== 'failed') continue;
      throw new BackendError('signer_refused', `Fireblocks reports ${statusOf(transaction)}`);
    }
    // Nobody waits for it any more, so no approver should be asked about it.
    await this.api.send('cancel', z.unknown(), (sdk) =>
      sdk.transactions.cancelTransaction({ txId }),
    );
    throw tooLate();
  }

  /** One whose reply is lost is found by its id, so that it is not left behind for approvers. */
  async #create(contents: readonly string[]): Promise<string> {
    const externalTxId = `raw-${randomUUID()}`;
    const { ref, assetId, addressIndex } = this.options;
    const messages = contents.map((content) => ({ content, bip44addressIndex: addressIndex }));
    // The asset implies the algorithm, and Fireblocks may refuse a request that names both.
    const transactionRequest = {
      operation: 'RAW',
      externalTxId,
      assetId,
      source: { type: 'VAULT_ACCOUNT', id: ref },
      note: 'Sluice withdrawals',
      extraParameters: { rawMessageData: { messages } },
    } as const;
    for (let tries = 1; ; tries += 1) {
      try {
        const { id } = await this.api.send('create', z.object({ id: z.string().min(1) }), (sdk) =>
          sdk.transactions.createTransaction({ transactionRequest }),
        );
        return id;
      } catch (error) {
        if (!mayHaveArrived(error)) throw error;
        const found = await this.api.byKey(externalTxId).catch(nullInOutage);
        if (found) return found.id;
        if (tries === MAX_CREATES) throw error;
      }
    }
  }
}

function mayHaveArrived(error: unknown): boolean {
  if (error instanceof ApiRefusal) return error.apiCode === DUPLICATE_EXTERNAL_ID;
  const code = error instanceof ProviderFailure ? error.code : undefined;
  return code === 'provider_timeout' || code === 'provider_unavailable';
}

function nullInOutage(error: unknown): null {
  if (error instanceof ProviderFailure) return null;
  throw error;
}

async function fetchPublicKey(
  api: FireblocksApi,
  curve: Curve,
  { ref, assetId, addressIndex }: RawOptions,
): Promise<string> {
  const query = { vaultAccountId: ref, assetId, change: 0, addressIndex };
  const reply = await api
    .read('publicKey', z.object({ algorithm: z.string(), publicKey: z.string() }), (sdk) =>
      sdk.vaults.getPublicKeyInfoForAddress(query),
    )
    .catch((error: unknown) => {
      if (!isForbidden(error)) throw error;
      const message =
        "Fireblocks shows a vault's key only to an admin, so set the signer's publicKey";
      throw new BackendError('invalid_config', message);
    });
  if (reply.algorithm === ALGORITHMS[curve]) return reply.publicKey;
  throw new BackendError('invalid_key', `Fireblocks does not sign ${assetId} on ${curve}`);
}

/** With a low s, and the recovery id that gives our key, whatever Fireblocks says it is. */
function checkedSecp256k1(
  given: Uint8Array,
  digest: Uint8Array,
  publicKey: Uint8Array,
): Uint8Array | undefined {
  try {
    const signature = secp256k1.signatureNormalize(given);
    const id = [0, 1].find((one) =>
      Buffer.from(publicKey).equals(secp256k1.ecdsaRecover(signature, one, digest, false)),
    );
    return id === undefined ? undefined : Uint8Array.of(...signature, id);
  } catch {
    return undefined;
  }
}

function checkedEd25519(
  given: Uint8Array,
  message: Uint8Array,
  publicKey: Uint8Array,
): Uint8Array | undefined {
  const jwk = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(publicKey).toString('base64url') };
  return verify(null, message, createPublicKey({ key: jwk, format: 'jwk' }), given)
    ? given
    : undefined;
}

function hexBytes(text: string): Uint8Array {
  return Uint8Array.from(Buffer.from(text.replace(/^0x/, ''), 'hex'));
}

function tooLate(): BackendError {
  return new BackendError('signer_timeout', 'Fireblocks did not sign in time');
}
