import type { ReactNode } from 'react';
import { api, byId, type Schemas, unwrap } from '../data/api.ts';
import { useRole } from '../data/caller.ts';
import { useChains } from '../data/queries.ts';
import { Action } from '../ui/confirm.tsx';
import { Input, Select } from '../ui/fields.tsx';
import { Notice } from '../ui/layout.tsx';
import { Ago, UserText } from '../ui/values.tsx';

export function FreezeSwitch(): ReactNode {
  const chains = useChains().data ?? [];
  if (!useRole('operator')) return null;
  const assets = new Set(chains.flatMap((chain) => chain.assets.map(({ asset }) => asset)));
  return (
    <Action
      label="Freeze"
      look="danger"
      question="Freeze signing?"
      consequence="Nothing new is signed in this scope until the freeze is lifted. Withdrawals are still accepted and held, and what was already sent can still land."
      details={
        <div className="pair">
          <Select label="Chain" name="chain" none="All" options={chains.map(({ id }) => id)} />
          <Select label="Asset" name="asset" none="All" options={[...assets]} />
          <Input label="User" name="userId" placeholder="All" />
        </div>
      }
      carryOut={async (note, { chain, asset, userId }) => {
        await unwrap(api.POST('/v1/freezes', { body: { chain, asset, userId, note } }));
        return 'The freeze is in force.';
      }}
    />
  );
}

export function FreezeNotice({ freeze }: { freeze: Schemas['Freeze'] }): ReactNode {
  const { id, chain, asset, userId, note, createdBy, createdAt } = freeze;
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
      By {createdBy}, <Ago time={createdAt} />:{' '}
      <q>
        <UserText>{note}</UserText>
      </q>
    </>
  );
  const lift = useRole('operator') && (
    <Action
      label="Lift"
      question="Lift this freeze?"
      consequence="The withdrawals that it holds back are signed and sent at once."
      details={
        <Notice tone="warn" title={title}>
          {why}
        </Notice>
      }
      carryOut={async (note) => {
        await unwrap(api.POST('/v1/freezes/{id}/lift', { ...byId(id), body: { note } }));
        return 'The freeze is lifted.';
      }}
    />
  );
  return (
    <Notice tone="warn" title={title} actions={lift}>
      {why}
    </Notice>
  );
}
