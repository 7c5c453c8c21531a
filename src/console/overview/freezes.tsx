import type { ReactNode } from 'react';
import { api, byId, type Schemas, unwrap } from '../data/api.ts';
import { useIsOperator } from '../data/caller.ts';
import { useChains } from '../data/queries.ts';
import { ConfirmButton } from '../ui/confirm.tsx';
import { Input, Select } from '../ui/fields.tsx';
import { plural } from '../ui/format.ts';
import { Notice } from '../ui/layout.tsx';
import { Ago, Quote, UserText } from '../ui/values.tsx';
import { doubtAbout } from '../users/queries.ts';

export function FreezeSwitch(props: { userId?: string }): ReactNode {
  const chains = useChains().data ?? [];
  if (!useIsOperator()) return null;
  const assets = new Set(chains.flatMap((chain) => chain.assets.map(({ asset }) => asset)));
  return (
    <ConfirmButton
      label="Freeze"
      look="danger"
      question="Freeze signing?"
      consequence="Nothing new is signed in this scope until the freeze is lifted. Withdrawals are still accepted and held, and what was already sent can still land."
      details={
        <div className="pair">
          <Select label="Chain" name="chain" none="All" options={chains.map(({ id }) => id)} />
          <Select label="Asset" name="asset" none="All" options={[...assets]} />
          <Input label="User" name="userId" placeholder="All" defaultValue={props.userId} />
        </div>
      }
      warn={({ userId }) => doubtAbout(userId)}
      onConfirm={async (note, { chain, asset, userId }) => {
        await unwrap(api.POST('/v1/freezes', { body: { chain, asset, userId, note } }));
        return 'The freeze is in force.';
      }}
    />
  );
}

export function FreezeNotice({ freeze }: { freeze: Schemas['Freeze'] }): ReactNode {
  const { id, chain, asset, userId, note, createdBy, createdAt, overlapping, actions } = freeze;
  const title = (
    <>
      {asset ?? 'Everything'}
      {chain && ` on ${chain}`} is frozen
      {userId && (
        <>
          {' '}
          for <UserText>{userId}</UserText>
        </>
      )}
    </>
  );
  const why = (
    <>
      By {createdBy}, <Ago time={createdAt} />: <Quote>{note}</Quote>
    </>
  );
  const lift = actions.includes('lift') && (
    <ConfirmButton
      label="Lift"
      question="Lift this freeze?"
      consequence={
        stillHeld(overlapping) ?? 'The withdrawals that it holds back are signed and sent at once.'
      }
      details={
        <Notice tone="warn" title={title}>
          {why}
        </Notice>
      }
      onConfirm={async (note) => {
        const after = await unwrap(
          api.POST('/v1/freezes/{id}/lift', { ...byId(id), body: { note } }),
        );
        return `The freeze is lifted. ${stillHeld(after.overlapping) ?? ''}`;
      }}
    />
  );
  return (
    <Notice tone="warn" title={title} actions={lift}>
      {why}
    </Notice>
  );
}

function stillHeld({ length }: readonly string[]): string | null {
  if (length === 0) return null;
  return `Some or all of its withdrawals stay frozen by ${plural(length, 'other freeze')}.`;
}
