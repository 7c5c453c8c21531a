import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { Link } from 'wouter';
import type { Lane, Slot } from '../data/api.ts';
import { queryOf } from '../data/filters.ts';
import { useSlots } from '../data/queries.ts';
import { humanize, plural } from '../ui/format.ts';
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

export const OUT_OF_BLOCK: readonly Slot['state'][] = ['pending', 'stuck', 'replaced'];

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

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
    const blocking = list.querySelector<HTMLElement>(
      OUT_OF_BLOCK.map((state) => `.${state}`).join(),
    );
    list.scrollLeft = blocking ? blocking.offsetLeft - 2 * blocking.offsetWidth : list.scrollWidth;
  }, [slots]);

  if (slots.length === 0 && lane.nextReservedNonce === null) {
    return <p className="nonces hint">Nothing has been sent from this wallet.</p>;
  }
  // The row is one stop for Tab, and the arrow keys move within it.
  const linked = slots.filter(linkTo);
  const stop = linked.find(({ state }) => OUT_OF_BLOCK.includes(state)) ?? linked.at(-1);
  return (
    <ol className="nonces" ref={row} aria-label={`Slots of ${lane.id}`} onKeyDown={moveAlong}>
      {slots.map((slot, n) => (
        <li key={slot.id} className={skips(slots[n - 1], slot) ? 'after-gap' : undefined}>
          <Cell slot={slot} tabStop={slot === stop} />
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

function moveAlong(event: KeyboardEvent<HTMLElement>): void {
  const step = ARROWS[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const links = [...event.currentTarget.querySelectorAll('a')];
  links[links.indexOf(event.target as HTMLAnchorElement) + step]?.focus();
}

function skips(previous: Slot | undefined, { nonce }: Slot): boolean {
  return nonce !== null && nonce > (previous?.nonce ?? nonce) + 1;
}

function Cell({ slot, tabStop }: { slot: Slot; tabStop: boolean }): ReactNode {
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
      {withdrawalIds.length > 1 && <small>×{withdrawalIds.length}</small>}
    </>
  );
  const className = `slot ${state}${attempts.length > 1 ? ' stacked' : ''}`;
  const href = linkTo(slot);
  return href ? (
    <Link
      href={href}
      className={className}
      title={label}
      aria-label={label}
      tabIndex={tabStop ? 0 : -1}
    >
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
          {humanize(state)}
        </li>
      ))}
    </ul>
  );
}
