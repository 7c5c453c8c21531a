import { type Schemas, type SluiceClient, unwrap } from '../../client/client.ts';

type Lane = Schemas['Lane'];

/** The statuses between these are passed too fast to be worth a line. */
const STATUS_TEXT: Record<string, string> = {
  BROADCASTED: 'sent',
  STUCK: 'stuck',
  REPLACED: 'boosted: same nonce, higher fee',
  FINALIZED: 'paid',
};

/** Says what has happened since it last looked, from the API alone. */
export class ProgressPrinter {
  readonly #startedAt = Date.now();
  readonly #printed = new Set<string>();
  readonly #lanes = new Map<string, string>();
  #cursor: string | undefined;

  constructor(
    private readonly client: SluiceClient,
    private readonly print: (line: string) => void,
  ) {}

  /** Resolves with whether all is over: nothing is pending, and no lane is paused. */
  async catchUp(): Promise<boolean> {
    const { client } = this;
    // The events are read last, so that nothing ends without being printed.
    const { data: withdrawals } = await unwrap(client.GET('/v1/withdrawals'));
    const { data: lanes } = await unwrap(client.GET('/v1/lanes'));
    const query = { type: 'withdrawal.updated', cursor: this.#cursor, limit: 1000 };
    const events = await unwrap(client.GET('/v1/events', { params: { query } }));
    this.#cursor = events.nextCursor;

    for (const { data } of events.data)
      await this.#printStatus(String(data.id), String(data.status));
    for (const lane of lanes) this.#printLane(lane);
    return (
      withdrawals.every(({ outcome }) => outcome !== 'pending') &&
      lanes.every(({ status }) => status === 'ACTIVE')
    );
  }

  async #printStatus(id: string, status: string): Promise<void> {
    const news = STATUS_TEXT[status];
    if (!news || this.#printed.has(`${id} ${status}`)) return;
    this.#printed.add(`${id} ${status}`);
    const { lane, requestId, amount, asset, attempts } = await unwrap(
      this.client.GET('/v1/withdrawals/{id}', { params: { path: { id } } }),
    );
    this.#printLine(lane, `${requestId}  ${amount} ${asset}  nonce ${attempts[0]?.nonce}  ${news}`);
  }

  #printLane({ id, status, health, pausedBy }: Lane): void {
    const now = `${status}, ${health}`;
    const before = this.#lanes.get(id) ?? 'ACTIVE, NORMAL';
    this.#lanes.set(id, now);
    const effect = pausedBy.length > 0 ? ': it takes nothing new' : '';
    if (now !== before) this.#printLine(id, `the lane is ${now}${effect}`);
  }

  #printLine(lane: string | null, news: string): void {
    const seconds = ((Date.now() - this.#startedAt) / 1000).toFixed(1);
    this.print(`${seconds.padStart(5)}s  ${lane}  ${news}`);
  }
}
