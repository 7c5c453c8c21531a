import type { Chain } from '../../core/chain.ts';

/** `matchesTerms` in SQL: true of a withdrawal when this is among `termsOf` its chain. */
export const TERMS = `(case when withdrawals.asset = withdrawals.contract then withdrawals.network
  else concat_ws(' ', withdrawals.network, withdrawals.asset, withdrawals.decimals, withdrawals.contract) end)`;

export function termsOf({ network, settings }: Chain): string[] {
  const configured = [...settings.assets.values()].map(({ symbol, decimals, contract }) =>
    [network, symbol, decimals, ...(contract === null ? [] : [contract])].join(' '),
  );
  return [network, ...configured];
}
