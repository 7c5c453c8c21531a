import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { Link } from 'wouter';
import type { Lane, Slot } from '../data/api.ts';
import { queryOf } from '../data/filters.ts';
import { useSlots } from '../data/queries.ts';
import { plural, wordsOf } from '../ui/format.ts';
import { Loaded } from '../ui/states.tsx';

/** A mark as well as a colour, for those who cannot tell the colours apart. */
const MARKS: Record<Slot['state'], string> = {
  final: '✓',
  included: '■',
  pending: '○',
  stuck: '!',
  replaced: '↑',
  review: '?',
  unpaid: '×',
};

const OUT_OF_BLOCK = '.pending, .stuck, .replaced';

/** A lane's recent slots, oldest on the left. */
export function NonceRow({ lane }: { lane: Lane }): ReactNode {
  return <Loaded from={useSlots(lane.id)}>{(slots) => <Row lane={lane} slots={slots} />}</Loaded>;
}

function Row({ lane, slots }: { lane: Lane; slots: Slot[] }): ReactNode {
  const row = useRef<HTMLOListElement>(null);
  // Shows the newest, unless that would hide the one that the others are waiting for.
  useLayoutEffect(() => {
    const list = row.current;
    if (!list || slots.length === 0 || list.matches(':hover, :focus-within')) return;
    const blocking = list.querySelector<HTMLElement>(OUT_OF_BLOCK);
    list.scrollLeft = blocking ? blocking.offsetLeft - 2 * blocking.offsetWidth : list.scrollWidth;
  }, [slots]);

  if (slots.length === 0 && lane.nextReservedNonce === null) {
    return <p className="nonces hint">Nothing has been sent from this wallet.</p>;
  }
  return (
    <ol className="nonces" ref={row} aria-label={`Slots of ${lane.id}`}>
      {slots.map((slot, n) => (
        <li key={slot.id} className={skips(slots[n - 1], slot) ? 'after-gap' : undefined}>
          <Cell slot={slot} />
        </li>
      ))}
      {lane.nextReservedNonce !== null && (
        <li>
          <span className="slot next">
            <b>next</b>
            {lane.nextReservedNonce}
          </span>
        </li>
      )}
    </ol>
  );
}

function skips(previous: Slot | undefined, { nonce }: Slot): boolean {
  return nonce !== null && nonce > (previous?.nonce ?? nonce) + 1;
}

function Cell({ slot }: { slot: Slot }): ReactNode {
  const { nonce, state, attempts, withdrawalIds } = slot;
  const label = [
    `${nonce === null ? 'Slot' : `Nonce ${nonce}`}: ${state}`,
    ...(attempts.length > 1 ? [plural(attempts.length, 'attempt')] : []),
    ...(withdrawalIds.length === 1 ? [] : [plural(withdrawalIds.length, 'withdrawal')]),
  ].join(', ');
  const face = (
    <>
      <b>{MARKS[state]}</b>
      {nonce}
    </>
  );
  const className = `slot ${state}${attempts.length > 1 ? ' stacked' : ''}`;
  const href = linkTo(slot);
  return href ? (
    <Link href={href} className={className} title={label} aria-label={label}>
      {face}
    </Link>
  ) : (
    <span className={className} title={label} role="img" aria-label={label}>
      {face}
    </span>
  );
}

function linkTo({ withdrawalIds: [first, ...others], attempts }: Slot): string | undefined {
  const txHash = attempts[0]?.txHash;
  if (others.length > 0 && txHash) return `/withdrawals${queryOf({ q: txHash })}`;
  return first && `/withdrawals/${first}`;
}

export function Legend(): ReactNode {
  return (
    <ul className="legend" aria-label="What the marks mean">
      {Object.entries(MARKS).map(([state, mark]) => (
        <li key={state}>
          <span className={`slot ${state}`}>{mark}</span>
          {wordsOf(state)}
        </li>
      ))}
    </ul>
  );
}
