import type { Chain, Scan, ScannedTransfer, Spend } from '../../src/core/chain.ts';
import type { Json } from '../../src/core/json.ts';
import { eventually } from './eventually.ts';
import { watching } from './watched.ts';

/** Plays the watcher for one chain, in memory. `addresses` may grow. */
export class Scanning {
  readonly transfers: ScannedTransfer[] = [];
  readonly spends: Spend[] = [];
  cursor: Json = null;

  private constructor(
    public chain: Chain,
    readonly addresses: string[],
  ) {}

  static async start(chain: Chain, addresses: string[]): Promise<Scanning> {
    const scanning = new Scanning(chain, addresses);
    await scanning.step();
    return scanning;
  }

  async step(): Promise<Scan> {
    const query = { cursor: this.cursor, watched: watching(this.addresses) };
    const scan = (await this.chain.reader?.scan?.(query)) as Scan;
    this.transfers.push(...scan.transfers);
    this.spends.push(...scan.spends);
    this.cursor = JSON.parse(JSON.stringify(scan.cursor));
    return scan;
  }

  /** Scans until everything up to `height` has been read, and gives all the transfers so far. */
  async through(height: number): Promise<ScannedTransfer[]> {
    await eventually(
      () => this.step(),
      (scan) => scan.height >= height,
    );
    return this.transfers;
  }
}
