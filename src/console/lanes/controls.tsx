import type { ReactNode } from 'react';
import { api, byId, type Lane, unwrap } from '../data/api.ts';
import { useRole } from '../data/caller.ts';
import { useChain } from '../data/queries.ts';
import { Action } from '../ui/confirm.tsx';
import { Input } from '../ui/fields.tsx';
import { Facts } from '../ui/layout.tsx';
import { Copyable } from '../ui/values.tsx';

export function PauseOrResume({ lane: { id, pausedBy } }: { lane: Lane }): ReactNode {
  if (!useRole('operator')) return null;
  const turn = (action: 'pause' | 'resume', note: string) =>
    unwrap(api.POST(`/v1/lanes/{id}/${action}`, { ...byId(id), body: { note } }));
  return pausedBy.includes('operator') ? (
    <Action
      label="Resume"
      look="primary"
      question={`Resume ${id}?`}
      consequence="It signs withdrawals again, unless something else is pausing it."
      carryOut={async (note) => {
        const still = (await turn('resume', note)).pausedBy.join(' and ');
        return still ? `${id} is still paused for ${still}.` : `${id} is resumed.`;
      }}
    />
  ) : (
    <Action
      label="Pause"
      question={`Pause ${id}?`}
      consequence="It signs nothing new, and other lanes take its share. What it has sent can still land."
      carryOut={async (note) => {
        await turn('pause', note);
        return `${id} is paused.`;
      }}
    />
  );
}

export function Sync({ lane }: { lane: Lane }): ReactNode {
  const { id, chain, sourceAddress, pausedBy, nextReservedNonce } = lane;
  const recovering = useChain(chain)?.inRecovery;
  if (!useRole('operator') || !(recovering || pausedBy.includes('reconciliation'))) return null;
  return (
    <Action
      label="Sync"
      look="danger"
      question={`Sync ${id} with its chain?`}
      consequence="Whatever left the wallet without explanation is written off, and the lane signs again."
      details={
        <>
          <Facts of={{ Wallet: <Copyable text={sourceAddress} /> }} />
          {nextReservedNonce !== null && (
            <Input
              label="The wallet's next nonce"
              name="nonce"
              inputMode="numeric"
              pattern="\d+"
              required
              hint="Read it in an explorer. Sluice refuses if it sees another."
            />
          )}
        </>
      }
      carryOut={async (note, { nonce }) => {
        const body = { note, expectedNonce: nonce === undefined ? undefined : Number(nonce) };
        await unwrap(api.POST('/v1/lanes/{id}/sync', { ...byId(id), body }));
        return `${id} is synced.`;
      }}
    />
  );
}

/** Offered only once a person or reconciliation has stopped the lane, so that it is no slip. */
export function Sweep({ lane: { id, pausedBy } }: { lane: Lane }): ReactNode {
  const stopped = pausedBy.includes('operator') || pausedBy.includes('reconciliation');
  if (!useRole('operator') || !stopped) return null;
  return (
    <Action
      label="Sweep"
      look="danger"
      question={`Empty ${id}?`}
      consequence="All that the wallet holds is sent to the cold address in the config, and the lane stays paused."
      carryOut={async (note) => {
        const request = { ...byId(id), body: { note } };
        const { data } = await unwrap(api.POST('/v1/lanes/{id}/sweep', request));
        const assets = data.map(({ asset }) => asset).join(' and ');
        return assets ? `Sweeping ${assets}.` : `${id} has nothing to sweep.`;
      }}
    />
  );
}
