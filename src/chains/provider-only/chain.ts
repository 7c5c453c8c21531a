import type { Chain, ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';

export type Parsed = ReturnType<Chain['parseDestination']>;

/** Longer than any address, and short enough that no decoder or pattern takes long over it. */
const MAX_ADDRESS_LENGTH = 200;

/** A chain that Sluice can neither read nor sign for: it knows only what a destination is. */
export function providerOnlyChain(
  settings: ChainSettings,
  network: string,
  memoRule: Chain['memo'],
  parse: Chain['parseDestination'],
  depositMemo?: Chain['depositMemo'],
): Chain {
  if (settings.rpc.length > 0) {
    // Accepting it would suggest that deliveries are checked on chain.
    throw new BackendError('invalid_config', `Sluice cannot read ${settings.family}: remove rpc`);
  }
  const parseAddress = (address: string): Parsed =>
    address.length > MAX_ADDRESS_LENGTH
      ? invalidAddress(`An address has at most ${MAX_ADDRESS_LENGTH} characters`)
      : parse(address, null);
  return {
    settings,
    network,
    chainId: null,
    memo: memoRule,
    depositMemo,
    parseAddress,
    parseDestination(address, memo) {
      const parsed = parseAddress(address);
      if ('refused' in parsed) return parsed;
      if (memo === null) {
        const lacksMemo = memoRule === 'required' && parsed.memo === null;
        return lacksMemo ? invalidMemo('This chain needs a memo') : parsed;
      }
      if (memoRule === 'none') return invalidMemo('This chain has no memos');
      if (memo === '') return invalidMemo('A memo cannot be empty: leave it out');
      return parse(address, memo);
    },
  };
}

export function invalidAddress(message: string): Parsed {
  return { refused: { code: 'invalid_address', message } };
}

export function invalidMemo(message: string): Parsed {
  return { refused: { code: 'invalid_memo', message } };
}

/** Free text that reaches the chain as it was given, or a refusal. */
export function refuseMemoText(memo: string, maxBytes: number): Parsed | undefined {
  if (/[\p{Cc}\p{Cs}]/u.test(memo)) {
    return invalidMemo('A memo must be valid Unicode with no control characters');
  }
  if (Buffer.byteLength(memo) > maxBytes) {
    return invalidMemo(`A memo has at most ${maxBytes} bytes of UTF-8`);
  }
  return undefined;
}
