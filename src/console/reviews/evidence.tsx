import type { ReactNode } from 'react';
import type { Withdrawal } from '../data/api.ts';
import { wordsOf } from '../ui/format.ts';
import { Hits } from '../ui/hits.tsx';
import { Facts } from '../ui/layout.tsx';
import { Tree, TxHash } from '../ui/values.tsx';

const RULES: Record<string, string> = {
  approval: 'The amount is above the limit for approval',
  screening: 'Screening flagged the destination',
  contracts: 'The destination is a contract',
  unverified: 'The user is not verified',
};

/** The API leaves its shape open. The parts that are known get words, and the rest is shown as is. */
export function Evidence({ withdrawal: { review, chain } }: { withdrawal: Withdrawal }): ReactNode {
  const { rules, hits, txHash, ...rest } = review?.evidence ?? {};
  const others = Object.entries(rest).flatMap(([name, value]) =>
    value === null ? [] : [[wordsOf(name), <Tree key={name} value={value} />]],
  );
  return (
    <>
      {Array.isArray(rules) &&
        rules.map((rule) => <p key={rule}>{RULES[rule] ?? `Rule: ${wordsOf(rule)}`}.</p>)}
      {Array.isArray(hits) && <Hits hits={hits} />}
      <Facts
        of={{
          Transaction: typeof txHash === 'string' && <TxHash chain={chain} txHash={txHash} />,
          ...Object.fromEntries(others),
        }}
      />
    </>
  );
}
