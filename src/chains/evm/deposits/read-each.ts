import { type Rpc, type RpcCall, RpcError } from '../rpc.ts';

/** How many rounds in a row may bring no new answer. */
const MAX_IDLE_ROUNDS = 2;
/** More items than this are asked for in several requests at once. */
const ITEMS_IN_TURN = 100;

export interface Question<Item, Answer> {
  method: string;
  params(item: Item): unknown[];
  /** Undefined for a result that is not the whole answer, such as one from a node that is behind. */
  accept(result: unknown, item: Item): Answer | undefined;
}

/**
 * An answer for each item, in order. Behind a load balancer each call may reach another node, so
 * those that came back refused or wrong are asked again. Throws an `RpcError` if some never come.
 */
export async function readEach<Item, Answer>(
  rpc: Rpc,
  items: readonly Item[],
  question: Question<Item, Answer>,
): Promise<Answer[]> {
  const parts = chunksOf(items, ITEMS_IN_TURN).map((part) => readInTurn(rpc, part, question));
  return (await Promise.all(parts)).flat(1) as Answer[];
}

export function chunksOf<Item>(items: readonly Item[], size: number): Item[][] {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, index) => items.slice(index * size, (index + 1) * size));
}

async function readInTurn<Item, Answer>(
  rpc: Rpc,
  items: readonly Item[],
  { method, params, accept }: Question<Item, Answer>,
): Promise<Answer[]> {
  const answers = new Map<Item, Answer>();
  let refusal: RpcError | undefined;
  for (let missing = items, idleRounds = 0; missing.length > 0; ) {
    if (idleRounds > MAX_IDLE_ROUNDS || rpc.lacks(method)) {
      throw refusal ?? new RpcError(`${method}: the endpoint has no complete answer`);
    }
    const results = await rpc.batch<unknown>(
      missing.map((item): RpcCall => [method, ...params(item)]),
    );
    for (const [place, item] of missing.entries()) {
      const result = results[place];
      if (result instanceof RpcError) refusal = result;
      const answer = result && !(result instanceof RpcError) ? accept(result, item) : undefined;
      if (answer !== undefined) answers.set(item, answer);
    }
    const left = missing.filter((item) => !answers.has(item));
    idleRounds = left.length < missing.length ? 0 : idleRounds + 1;
    missing = left;
  }
  return items.map((item) => answers.get(item) as Answer);
}
