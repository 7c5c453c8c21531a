/** The ways in which a real node misleads, which a test may change at any time. */
export class Quirks {
  /** Look-ups by signature answer null, as when long-term storage fails. */
  blind = false;
  /** Statuses come from a node this many blocks further behind, as behind a load balancer. */
  statusLag = 0;
  /** Blocks below this height are pruned. */
  firstBlock = 0;
  /** Blocks that the node never stored, as after a restart from a snapshot. */
  readonly missingBlocks = new Set<number>();
  /** Until these are finalized, it has another, empty block for each, as on a fork. */
  readonly forkedBlocks = new Set<number>();
  /** It has these blocks without their transactions' results. */
  readonly blocksWithoutMeta = new Set<number>();
  /** How many finalized blocks a status covers without `searchTransactionHistory`. */
  statusCacheBlocks = 300;
  /** A plan's cap on accounts, and on blocks listed, in one call. QuickNode's free plan has 5. */
  rangeLimit = Number.POSITIVE_INFINITY;
  /** A page of signatures is cut to this many, with no error. */
  signaturesPerPage = 1000;
}
