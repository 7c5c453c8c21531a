import { randomUUID } from 'node:crypto';
import type { components } from '../../src/client/api.generated.ts';
import { parseUnits } from '../../src/core/amount.ts';
import type { LocalEvm } from '../../src/sandbox/evm/index.ts';
import { jsonReply, serveWithFaults } from '../../src/sandbox/faults.ts';
import { success, type TestApi } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';

export type Deposit = components['schemas']['Deposit'];
type Report = components['schemas']['DepositReport'];
type Verdict = 'clear' | 'hit' | 'pending' | 'down';

/** A process loads its engine for its first saga, which is slow on a busy machine. */
export const TIMEOUT_MS = 240_000;

export const SECRET_FINDING = 'linked to a sanctioned mixer';

/** A screening hook that clears every address but those in `verdicts`. */
export async function startScreener() {
  const verdicts = new Map<string, Verdict>();
  const asked: { address: string; direction: string }[] = [];
  const { url, close } = await serveWithFaults({
    kindOf: () => 'read',
    async answer({ body }) {
      const subject = JSON.parse(body.toString());
      asked.push(subject);
      const verdict = verdicts.get(subject.address) ?? 'clear';
      if (verdict === 'down') return jsonReply({}, 503);
      return jsonReply({ verdict, details: { note: SECRET_FINDING } });
    },
  });
  const timesAsked = (address: string) => asked.filter((one) => one.address === address).length;
  return { policy: { screening: { hook: { type: 'http', url } } }, verdicts, timesAsked, close };
}

/** A new wallet with gas and some of the token. */
export async function newDepositor(evm: LocalEvm) {
  const wallet = await evm.newWallet();
  await evm.fund(wallet.address, 'ETH', 10n ** 19n);
  await evm.fund(wallet.address, 'USDC', 10n ** 9n);
  return wallet;
}

/** Pays on chain, waits for the block, and gives what an indexer would report. */
export async function payIn(
  evm: LocalEvm,
  from: { address: string; key: string },
  { to = evm.newAddress() as string, asset = 'USDC', amount = '5' } = {},
) {
  const units = parseUnits(amount, asset === 'ETH' ? 18 : 6) as bigint;
  const txHash = await evm.pay(from, { to, symbol: asset, units });
  await eventually(() => evm.call('eth_getTransactionReceipt', txHash));
  return { chain: 'eth', txHash: txHash as string, to, asset, amount };
}

/** The deposit routes, through the generated client. */
export function depositsAt(api: TestApi) {
  const at = (id: string) => ({ params: { path: { id } } });
  const read = (id: string, key = 'approver') =>
    success(api.as(key).GET('/v1/deposits/{id}', at(id)));
  const list = async (query: { txHash?: string; userId?: string }) =>
    (await success(api.as('approver').GET('/v1/deposits', { params: { query } }))).data;
  const until = (id: string, wanted: Deposit['status'] | ((deposit: Deposit) => unknown)) =>
    eventually(
      () => read(id),
      typeof wanted === 'string' ? ({ status }) => status === wanted : wanted,
      TIMEOUT_MS,
    );
  return {
    read,
    list,
    until,
    report: (body: Report) => api.as('ledger').POST('/v1/deposits', { body }),
    register: (body: { chain: string; address: string; memo?: string; userId: string }) =>
      api.as('ledger').POST('/v1/deposit-addresses', { body }),
    wake: (id: string) => success(api.as('operator').POST('/v1/deposits/{id}/wake', at(id))),
    release: (id: string, userId?: string) =>
      api
        .as('approver')
        .POST('/v1/deposits/{id}/release', { ...at(id), body: { note: 'Checked', userId } }),
    refund(id: string, address: string, requestId: string = randomUUID()) {
      const body = { requestId, destination: { address }, note: 'Not ours to keep' };
      return api.as('approver').POST('/v1/deposits/{id}/refund', { ...at(id), body });
    },
    /** The first deposit of a transaction, once a watcher has found it and it has this status. */
    async found(txHash: string, status: Deposit['status']) {
      const [first] = await eventually(
        () => list({ txHash }),
        ({ length }) => length,
      );
      return until((first as Deposit).id, status);
    },
    /** Waits until a watcher has this status. */
    watcher: (id: string, status: string) =>
      eventually(
        async () =>
          (await success(api.as('viewer').GET('/v1/deposit-watchers'))).data.find(
            (one) => one.id === id,
          ),
        (watcher) => watcher?.status === status,
        TIMEOUT_MS,
      ),
    /** Each posting that a deposit or a refund caused, oldest first. */
    async postings(subject: string) {
      const params = { query: { subject } };
      const { data } = await success(api.as('viewer').GET('/v1/ledger/entries', { params }));
      return data.map(({ debit, credit, amount }) => `${amount} ${debit} > ${credit}`).reverse();
    },
  };
}
