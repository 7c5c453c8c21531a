import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, byId, type Lane, unwrap } from '../data/api.ts';
import { useRole } from '../data/caller.ts';
import { useChain, useSlots } from '../data/queries.ts';
import { Action } from '../ui/confirm.tsx';
import { Input } from '../ui/fields.tsx';
import { Facts } from '../ui/layout.tsx';
import { Copyable } from '../ui/values.tsx';
import { useWithdrawal } from '../withdrawals/queries.ts';
import { BoostOrDrop } from '../withdrawals/steer.tsx';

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

/** Acts on the oldest slot that is not in a block, since on an ordered lane none can pass it. */
export function Unblock({ lane }: { lane: Lane }): ReactNode {
  const { data: slots = [] } = useSlots(lane.id, lane.inFlight > 0);
  const oldest = slots.find(({ state }) => ['pending', 'stuck', 'replaced'].includes(state));
  const id = oldest?.withdrawalIds[0];
  return id && lane.inFlight > 0 ? <Replace id={id} /> : null;
}

function Replace({ id }: { id: string }): ReactNode {
  const { data: withdrawal } = useWithdrawal(id);
  return (
    <>
      <Link href={`/withdrawals/${id}`}>See why</Link>
      {withdrawal && <BoostOrDrop withdrawal={withdrawal} />}
    </>
  );
}
