// What JSON-RPC hosts say about the caller, whatever chain they serve.

export interface RpcAnswer {
  id?: unknown;
  result?: unknown;
  error?: { code?: number; message?: unknown; data?: unknown } | null;
}

/** HTTP's status as a code, and the codes that hosts have made from it. */
const RATE_LIMIT_CODES = [429, -32429, -32029];
const RATE_LIMIT =
  /rate.?limit|too many (concurrent )?requests|request (limit|rate)|(per |\/)second|throughput/i;
const OUT_OF_CREDIT =
  /quota|credits?\b|compute units|(daily|monthly).{0,20}(limit|count)|payment required|invalid api.?key/i;

/** The answers in a reply. Some hosts send a refusal bare, with no envelope around it. */
export function answersIn(body: unknown): RpcAnswer[] {
  return [body].flat().flatMap((item): RpcAnswer[] => {
    if (typeof item !== 'object' || item === null) return [];
    if ('result' in item || 'error' in item) return [item as RpcAnswer];
    return 'code' in item && 'message' in item ? [{ error: item as RpcAnswer['error'] }] : [];
  });
}

/** Whether an error is the host's refusal of the caller, and not the node's answer to the call. */
export function refusalIn(code: number | undefined, words: string): 'rate' | 'access' | undefined {
  if (RATE_LIMIT.test(words)) return 'rate';
  if (OUT_OF_CREDIT.test(words)) return 'access';
  return RATE_LIMIT_CODES.includes(code ?? 0) ? 'rate' : undefined;
}
