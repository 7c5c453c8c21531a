import { invalidAddress, invalidMemo, type Parsed, refuseMemoText } from './chain.ts';

interface GenericRules {
  addressPattern: RegExp;
  memoPattern?: RegExp;
  maxMemoBytes: number;
}

export function parseGenericDestination(
  rules: GenericRules,
  address: string,
  memo: string | null,
): Parsed {
  // Providers read what follows a `?` as a memo, so no pattern may let one through.
  if (!/^[!->@-~]+$/.test(address) || !rules.addressPattern.test(address)) {
    return invalidAddress("The address does not match this chain's pattern");
  }
  if (memo !== null) {
    const refusal = refuseMemoText(memo, rules.maxMemoBytes);
    if (refusal) return refusal;
    if (rules.memoPattern?.test(memo) === false) {
      return invalidMemo("The memo does not match this chain's pattern");
    }
  }
  return { address, memo, canonical: address };
}
