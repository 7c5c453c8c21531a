import { deriveId } from '../../src/core/ids.ts';
import { AvailableBalances } from '../../src/ledger/rules/available-balances.ts';
import { admit } from '../../src/payments/rules/admission.ts';
import type { WithdrawalTerms } from '../../src/payments/rules/withdrawal.ts';

export const ETH = { symbol: 'ETH', decimals: 18, contract: null };
export const USDC = { symbol: 'USDC', decimals: 18, contract: '0xtoken' };

/** The change that holds a withdrawal, for tests of the pure rules. */
export function holdWithdrawal(terms: Partial<WithdrawalTerms> = {}) {
  const { requestId = 'request', asset = ETH } = terms;
  const funds = new AvailableBalances([
    { userId: 'alice', asset: asset.symbol, available: 10n ** 60n },
  ]);
  const whole = {
    id: deriveId(requestId),
    kind: 'user',
    requestId,
    userId: 'alice',
    chain: 'main',
    network: 'test:1',
    asset,
    amount: 100n,
    fee: 0n,
    destination: { address: 'bob', memo: null },
    recipient: 'bob',
    fundedBy: null,
    metadata: {},
    createdBy: 'service',
    createdAt: 0,
    ...terms,
  };
  return admit(whole as WithdrawalTerms, null, funds);
}
