import { success, type TestApi, type Withdrawal } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import type { Recorder } from './recorder.ts';
import type { World } from './world.ts';

const FAMILIES = ['ethereum', 'solana', 'ton', 'sui'] as const;
const EVM_LANES = ['ethereum:hot', 'ethereum:vault', 'ethereum:custodial'];
export const USERS = ['alice', 'frozen'];
export const ASSETS = ['ETH', 'SOL', 'TON', 'SUI', 'USDC', 'USDT'];
/** What each user starts with, of each asset. */
export const CREDIT = '500';

/** Leaves a gateway with work in flight in every state. Each payment has a recipient of its own. */
export class Story {
  constructor(
    readonly world: World,
    readonly recorder: Recorder,
    readonly api: TestApi,
  ) {}

  async tell() {
    for (const user of USERS)
      for (const asset of ASSETS) await this.api.credit(user, asset, CREDIT);
    for (const lane of ['solana:reserve', ...EVM_LANES.slice(1)]) await this.lane(lane, 'pause');
    await this.finishedWork();
    const toRefund = await this.sagas();
    await this.unsignedWork();
    await this.includedWork();
    // From here on there are no blocks.
    await this.pendingWork(toRefund);
    await this.providerWork();
    await this.lostSends();
  }

  async finishedWork() {
    for (const chain of FAMILIES) {
      const paid = [await this.order(chain, 'paid-coin'), await this.order(chain, 'paid-token')];
      for (const { id } of paid) await this.mineUntil(() => this.api.withdrawal(id), 'FINALIZED');
    }
  }

  async sagas() {
    await this.deposit('credited', null, 'CREDITED');
    await this.deposit('quarantined', 'hit', 'QUARANTINED');
    const screening = await this.deposit('screening', 'pending', 'SCREENING');
    await this.sagaAt(screening, 'screenSource');
    const unscreened = await this.deposit('refund-screening', 'hit', 'QUARANTINED');
    await this.refund(unscreened, 'pending');
    await this.sagaAt(unscreened, 'screenDestination');
    return this.deposit('refund-sent', 'hit', 'QUARANTINED');
  }

  async unsignedWork() {
    const large = await this.order('ethereum', 'review-token', { amount: '150' });
    const { review } = await this.api.until(large.id, ({ review }) => review !== null);
    const approval = { params: { path: large }, body: { reviewId: review.id, note: 'The first' } };
    await success(this.api.as('approver').POST('/v1/withdrawals/{id}/approve', approval));

    const address = this.world.chains.solana.newAddress();
    this.world.screener.verdicts.set(address, 'pending');
    await this.order('solana', 'screening-token', { destination: { address } });

    const body = { userId: 'frozen', note: 'Until the upgrade is over' };
    await success(this.api.as('operator').POST('/v1/freezes', { body }));
    const frozen = await this.order('sui', 'frozen-coin', { userId: 'frozen' });
    await this.api.until(frozen.id, ({ reason }) => reason?.code === 'frozen');
  }

  async includedWork() {
    const orders = [];
    for (const chain of FAMILIES) orders.push(await this.placed(chain, 'included-token'));
    const { txHash, to } = await this.payIn('confirming');
    await this.recorder.play({ blocks: 2 });
    for (const { id } of orders.slice(0, 2)) await this.api.until(id, 'CONFIRMING');
    const body = { chain: 'ethereum', txHash, to, asset: 'USDC', amount: '5' };
    await this.sagaAt(
      await success(this.api.as('ledger').POST('/v1/deposits', { body })),
      'confirm',
    );
  }

  async pendingWork(toRefund: { id: string }) {
    for (const chain of ['ethereum', 'solana', 'sui']) await this.placed(chain, 'pending-coin');
    for (const action of ['boost', 'drop'] as const) {
      const path = await this.placed('ethereum', `${action}-token`);
      const request = { params: { path }, body: {} };
      await success(this.api.as('operator').POST(`/v1/withdrawals/{id}/${action}`, request));
      await this.api.until(path.id, ({ attempts }) => attempts.length === 2);
    }
    await this.refund(toRefund, null);
    await this.lane('solana:reserve', 'resume');
    await this.lane('ethereum:retired', 'sweep');
    await this.lane('ton:retired', 'sweep');
    for (const wanted of ['ethereum refund', 'solana top_up', 'ethereum sweep', 'ton sweep']) {
      const sent = ({ chain, kind, status }: Withdrawal) =>
        `${chain} ${kind}` === wanted && status === 'BROADCASTED';
      await eventually(
        () => withdrawalsOf(this.api),
        (all) => all.some(sent),
      );
    }
    await this.sagaAt(toRefund, 'readOutcome');
  }

  async providerWork() {
    for (const [provider, lane] of [
      ['fireblocks', 'ethereum:vault'],
      ['bitgo', 'ethereum:custodial'],
    ]) {
      await this.onlyLane(lane);
      await this.placed('ethereum', `${provider}-pending-token`);
      await this.recorder.play({ ruling: 'ask' });
      const { id } = await this.order('ethereum', `${provider}-approval-coin`);
      await this.api.until(id, ({ reason }) => reason?.code === 'provider_approval');
      await this.recorder.play({ ruling: 'allow' });
      this.recorder.losing.set(provider, provider === 'bitgo' ? 'reply' : 'request');
      await this.placed('ethereum', `${provider}-lost-token`, 'PROVIDER_TIMEOUT');
    }
    await this.onlyLane('ethereum:hot');
  }

  async lostSends() {
    for (const chain of FAMILIES) this.recorder.losing.set(chain, 'request');
    for (const chain of ['ethereum', 'solana', 'sui']) {
      await this.placed(chain, 'lost-token', 'PROVIDER_TIMEOUT');
    }
    // Two in one message, and a third that waits for the next seqno.
    await this.lane('ton:hot', 'pause');
    const batch = [await this.order('ton', 'lost-coin'), await this.order('ton', 'lost-token')];
    for (const { id } of batch) await this.api.until(id, 'HELD');
    await this.lane('ton:hot', 'resume');
    for (const { id } of batch) await this.api.until(id, 'PROVIDER_TIMEOUT');
    await this.placed('ton', 'queued-coin', 'HELD');
    for (const lane of EVM_LANES) await this.lane(lane, 'resume');
  }

  /** The name ends in `coin` or `token`. */
  async order(chain: string, name: string, changes = {}) {
    const local = this.world.chains[chain];
    const [asset, amount] = name.endsWith('coin') ? [local.coin, '0.1'] : [local.token, '2.5'];
    const destination = { address: local.newAddress() };
    const request = { requestId: `${chain}-${name}`, userId: 'alice', chain, asset, amount };
    const { id } = await this.api.withdraw({ ...request, destination, ...changes });
    return { id };
  }

  async placed(chain: string, name: string, status: Withdrawal['status'] = 'BROADCASTED') {
    const order = await this.order(chain, name);
    await this.api.until(order.id, status);
    return order;
  }

  lane(id: string, action: 'pause' | 'resume' | 'sweep') {
    const request = { params: { path: { id } }, body: {} };
    return success(this.api.as('operator').POST(`/v1/lanes/{id}/${action}`, request));
  }

  async onlyLane(chosen: string) {
    for (const lane of EVM_LANES) if (lane !== chosen) await this.lane(lane, 'pause');
    await this.lane(chosen, 'resume');
  }

  mineUntil<Record extends { status: string }>(read: () => Promise<Record>, status: string) {
    const next = () => this.recorder.play({ blocks: 1 }).then(read);
    return eventually(next, (record) => record?.status === status);
  }

  /** Each deposit has a user and an address of its own. */
  async payIn(userId: string) {
    const { ethereum } = this.world.chains;
    const body = { chain: 'ethereum', address: ethereum.newAddress(), userId };
    await success(this.api.as('ledger').POST('/v1/deposit-addresses', { body }));
    const payment = { to: body.address, symbol: 'USDC', units: 5_000_000n };
    const txHash = await ethereum.pay(this.world.wallets['ethereum:depositor'], payment);
    const params = [ethereum.sent.find(({ hash }) => hash === txHash).raw];
    const call = JSON.stringify({
      jsonrpc: '2.0',
      id: 1,
      method: 'eth_sendRawTransaction',
      params,
    });
    await this.recorder.play({ to: 'ethereum', path: '/', type: 'application/json', body: call });
    return { txHash, to: body.address };
  }

  async deposit(userId: string, verdict: 'hit' | 'pending' | null, status: string) {
    const { txHash } = await this.payIn(userId);
    if (verdict) this.world.screener.verdicts.set(txHash, verdict);
    const find = async () => (await depositsOf(this.api)).find((one) => one.txHash === txHash);
    return this.mineUntil(find, status);
  }

  refund({ id }: { id: string }, verdict: 'pending' | null) {
    const address = this.world.chains.ethereum.newAddress();
    if (verdict) this.world.screener.verdicts.set(address, verdict);
    const body = { requestId: id, destination: { address }, note: 'Not ours to keep' };
    const request = { params: { path: { id } }, body };
    return success(this.api.as('approver').POST('/v1/deposits/{id}/refund', request));
  }

  sagaAt({ id }: { id: string }, step: string) {
    const find = async () => (await depositsOf(this.api)).find((one) => one.id === id);
    return eventually(find, (deposit) => deposit.saga?.step === step);
  }
}

const EVERYTHING = { params: { query: { limit: 1000 } } };

export async function withdrawalsOf(api: TestApi) {
  return (await success(api.as('approver').GET('/v1/withdrawals', EVERYTHING))).data;
}

export async function depositsOf(api: TestApi) {
  return (await success(api.as('approver').GET('/v1/deposits', EVERYTHING))).data;
}

/** What the API shows of the stored data, apart from what a running gateway measures. */
export async function recordsOf(api: TestApi) {
  const entries = await success(api.as('viewer').GET('/v1/ledger/entries', EVERYTHING));
  return {
    withdrawals: await withdrawalsOf(api),
    deposits: await depositsOf(api),
    entries: entries.data,
  };
}
