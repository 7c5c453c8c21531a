import type { ReactNode } from 'react';
import { api, byId, type Lane, unwrap } from '../data/api.ts';
import { ConfirmButton } from '../ui/confirm.tsx';

export function PauseOrResume({ lane: { id, actions } }: { lane: Lane }): ReactNode {
  if (!actions.includes('pause') && !actions.includes('resume')) return null;
  const turn = (action: 'pause' | 'resume', note: string) =>
    unwrap(api.POST(`/v1/lanes/{id}/${action}`, { ...byId(id), body: { note } }));
  return actions.includes('resume') ? (
    <ConfirmButton
      label="Resume"
      look="primary"
      question={`Resume ${id}?`}
      consequence="It signs withdrawals again, unless something else is pausing it."
      onConfirm={async (note) => {
        const { pausedBy, frozen } = await turn('resume', note);
        if (pausedBy.length > 0) return `${id} is still paused for ${pausedBy.join(' and ')}.`;
        return frozen ? `${id} is resumed, and still frozen.` : `${id} is resumed.`;
      }}
    />
  ) : (
    <ConfirmButton
      label="Pause"
      question={`Pause ${id}?`}
      consequence="It signs nothing new, and other lanes take its share. What it has sent can still land."
      onConfirm={async (note) => {
        await turn('pause', note);
        return `${id} is paused.`;
      }}
    />
  );
}

export function Sweep({ lane: { id, actions } }: { lane: Lane }): ReactNode {
  if (!actions.includes('sweep')) return null;
  return (
    <ConfirmButton
      label="Sweep"
      look="danger"
      question={`Empty ${id}?`}
      consequence="The lane is paused, and all that its wallet holds is sent to the cold address in the config."
      onConfirm={async (note) => {
        const request = { ...byId(id), body: { note } };
        const { data } = await unwrap(api.POST('/v1/lanes/{id}/sweep', request));
        const assets = data.map(({ asset }) => asset).join(' and ');
        return assets ? `Sweeping ${assets}.` : `${id} has nothing to sweep.`;
      }}
    />
  );
}
