import type { ReactNode } from 'react';
import { humanize } from '../ui/format.ts';
import { ScreeningHits } from '../ui/hits.tsx';
import { FieldList } from '../ui/layout.tsx';
import { JsonTree, TxHash } from '../ui/values.tsx';

const RULES: Record<string, string> = {
  approval: 'The amount is above the limit for approval',
  screening: 'Screening flagged the destination',
  contracts: 'The destination is a contract',
  blockedUser: 'The user is blocked',
  blockedList: 'The address is on the blocked list',
  unverified: 'The user is not verified',
};

/** The API leaves its shape open. The parts that are known get words, and the rest is shown as is. */
export function Evidence(props: { evidence?: Record<string, unknown>; chain: string }): ReactNode {
  const { evidence, chain } = props;
  const { rules, hits, txHash, ...rest } = evidence ?? {};
  const others = Object.entries(rest).flatMap(([name, value]) =>
    value === null ? [] : [[humanize(name), <JsonTree key={name} value={value} />]],
  );
  return (
    <>
      {Array.isArray(rules) &&
        rules.map((rule) => <p key={rule}>{RULES[rule] ?? `Rule: ${humanize(rule)}`}.</p>)}
      {Array.isArray(hits) && <ScreeningHits hits={hits} />}
      <FieldList
        of={{
          Transaction: typeof txHash === 'string' && <TxHash chain={chain} txHash={txHash} />,
          ...Object.fromEntries(others),
        }}
      />
    </>
  );
}
