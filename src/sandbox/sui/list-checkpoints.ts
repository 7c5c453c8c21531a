import { GrpcStatusCode, GrpcTypes } from '@mysten/sui/grpc';
import { invalid, masked, Status } from './grpc-web.ts';
import type { Ledger } from './ledger.ts';
import { encodeTransaction } from './replies.ts';

const DEFAULT_ITEMS = 10;
const MAX_ITEMS = 50;
const Reason = GrpcTypes.QueryEndReason;
const WHOLE = ['digest', 'checkpoint', 'transaction', 'effects', 'balance_changes'];

type Node = { ledger: Ledger; tip: number; oldest: number; indexed: number };

/** One page of checkpoints, oldest first. A limit that is too high is lowered without a word. */
export function listCheckpoints(
  node: Node,
  request: GrpcTypes.ListCheckpointsRequest,
): GrpcTypes.ListCheckpointsResponse[] {
  const { filter, options = {}, readMask } = request;
  if (filter || options.after || options.before || options.ordering) {
    throw invalid('Only an ascending range of checkpoints is simulated');
  }
  const first = Number(request.startCheckpoint ?? node.oldest);
  if (first < node.oldest) {
    throw new Status(GrpcStatusCode.OUT_OF_RANGE, 'requested data below earliest available');
  }
  const last = Math.min(Number(request.endCheckpoint ?? Infinity) - 1, node.tip);
  const limit = Math.min(options.limit ?? DEFAULT_ITEMS, MAX_ITEMS);
  const paths = readMask?.paths ?? ['sequence_number'];

  const length = Math.max(0, Math.min(limit, last - first + 1));
  const frames = Array.from({ length }, (_, index): GrpcTypes.ListCheckpointsResponse => {
    const whole = checkpointAt(node, first + index);
    return {
      checkpoint: GrpcTypes.Checkpoint.create(masked(GrpcTypes.Checkpoint, whole, paths)),
      watermark: { cursor: Buffer.from(String(first + index)), checkpoint: whole.sequenceNumber },
    };
  });
  const full = frames[limit - 1];
  if (full) return frames.with(-1, { ...full, end: { reason: Reason.ITEM_LIMIT } });
  const watermark = frames.at(-1)?.watermark ?? { cursor: Buffer.from(String(last)) };
  const reason = last === node.tip ? Reason.LEDGER_TIP : Reason.CHECKPOINT_BOUND;
  return [...frames, { watermark, end: { reason } }];
}

function checkpointAt({ ledger, indexed }: Node, height: number): GrpcTypes.Checkpoint {
  const countThrough = (checkpoint: number) =>
    ledger.transactions.findLastIndex((one) => one.checkpoint <= checkpoint) + 1;
  const total = countThrough(height);
  const paths = WHOLE.filter((path) => path !== 'balance_changes' || height <= indexed);
  return {
    sequenceNumber: BigInt(height),
    summary: {
      sequenceNumber: BigInt(height),
      epoch: BigInt(ledger.epochAt(height)),
      totalNetworkTransactions: BigInt(total),
      commitments: [],
    },
    transactions: ledger.transactions
      .slice(countThrough(height - 1), total)
      .map((one) => encodeTransaction(one, height, paths)),
  };
}
