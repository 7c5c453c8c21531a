import { GrpcStatusCode, GrpcTypes } from '@mysten/sui/grpc';
import { invalid, Status } from './grpc-web.ts';
import type { Executed, Ledger } from './ledger.ts';
import { encodeTransaction } from './replies.ts';

const MAX_ITEMS = 50;
const Reason = GrpcTypes.QueryEndReason;

const cursorOf = (position: number) => new TextEncoder().encode(String(position));
const positionOf = (cursor?: Uint8Array) => cursor && Number(new TextDecoder().decode(cursor));

/** One page of a filtered scan, as a node that has `tip` checkpoints would stream it. */
export function listTransactions(
  { ledger, tip, oldest }: { ledger: Ledger; tip: number; oldest: number },
  request: GrpcTypes.ListTransactionsRequest,
): GrpcTypes.ListTransactionsResponse[] {
  const { filter, options = {}, readMask } = request;
  const descending = options.ordering === GrpcTypes.Ordering.DESCENDING;
  const first = Number(request.startCheckpoint ?? oldest);
  if (first < oldest) {
    throw new Status(GrpcStatusCode.OUT_OF_RANGE, 'requested data below earliest available');
  }
  const last = Math.min(Number(request.endCheckpoint ?? Infinity) - 1, tip);
  const after = positionOf(options.after) ?? -1;
  const before = positionOf(options.before) ?? Infinity;
  const limit = Math.min(options.limit ?? MAX_ITEMS, MAX_ITEMS);

  const found = [...ledger.transactions.entries()].filter(
    ([position, one]) =>
      position > after &&
      position < before &&
      one.checkpoint >= first &&
      one.checkpoint <= last &&
      (!filter || filter.terms.some((term) => term.literals.every((it) => matches(one, it)))),
  );
  if (descending) found.reverse();

  const frames = found
    .slice(0, limit)
    .map(([position, one]): GrpcTypes.ListTransactionsResponse => {
      const covered = one.checkpoint + (descending ? 1 : -1);
      const checkpoint = covered >= first && covered <= last ? BigInt(covered) : undefined;
      return {
        transaction: encodeTransaction(one, one.checkpoint, readMask?.paths ?? ['digest']),
        watermark: { cursor: cursorOf(position), checkpoint },
      };
    });
  const full = frames[limit - 1];
  if (full) return frames.with(-1, { ...full, end: { reason: Reason.ITEM_LIMIT } });

  const edge = descending ? 0 : ledger.transactions.findLastIndex((one) => one.checkpoint <= last);
  const checkpoint = first <= last ? BigInt(descending ? first : last) : undefined;
  const reason = !descending && last === tip ? Reason.LEDGER_TIP : Reason.CHECKPOINT_BOUND;
  return [...frames, { watermark: { cursor: cursorOf(edge), checkpoint }, end: { reason } }];
}

function matches(one: Executed, { negated, predicate }: GrpcTypes.TransactionLiteral): boolean {
  switch (predicate.oneofKind) {
    case 'sender':
      return negated !== (one.sender === predicate.sender.address);
    case 'affectedObject':
      return negated !== one.objects.some(({ id }) => id === predicate.affectedObject.objectId);
    case 'affectedAddress': {
      const owners = one.objects.flatMap(({ before, after }) => [before?.owner, after?.owner]);
      const affected = [...owners, ...one.funds.map(({ address }) => address)];
      return negated !== affected.includes(predicate.affectedAddress.address);
    }
    default:
      throw invalid(`The ${predicate.oneofKind} filter is not simulated`);
  }
}
