import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { queryOf } from '../data/filters.ts';
import { useChain } from '../data/queries.ts';
import { formatAge, formatAmount, humanize, shorten } from './format.ts';
import { Icon } from './icon.tsx';
import { FieldList } from './layout.tsx';

const TICK_MS = 1000;
const COPIED_MS = 1500;
const HASH = /^(0x)?[\da-f]{64}$/i;

export function Amount({ amount, asset }: { amount: string; asset?: string }): ReactNode {
  return (
    <span className="amount">
      <span className="unbroken">{formatAmount(amount)}</span> <small>{asset}</small>
    </span>
  );
}

/** Text that a user chose. It is isolated, so that it cannot reorder the words around it. */
export function UserText({ children }: { children: string }): ReactNode {
  return <bdi title={children}>{children}</bdi>;
}

export function UserLink({ userId }: { userId: string }): ReactNode {
  return (
    <Link href={`/user${queryOf({ id: userId })}`}>
      <UserText>{userId}</UserText>
    </Link>
  );
}

/** Someone's own words. */
export function Quote({ children }: { children: string }): ReactNode {
  return (
    <q>
      <UserText>{children}</UserText>
    </q>
  );
}

/** An address is always shown whole, because a look-alike differs only in the middle. */
export function Copyable({ text, short = false }: { text: string; short?: boolean }): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  }
  return (
    <span className="copyable">
      <code title={text}>{short ? shorten(text) : text}</code>
      {isSecureContext && (
        <button type="button" className="bare" aria-label={`Copy ${shorten(text)}`} onClick={copy}>
          <Icon name={copied ? 'check' : 'copy'} />
        </button>
      )}
    </span>
  );
}

export function TxHash({ chain, txHash }: { chain: string; txHash: string }): ReactNode {
  const link = useChain(chain)?.explorer?.replace('{txHash}', encodeURIComponent(txHash));
  return (
    <span className="hash">
      <Copyable text={txHash} short />
      {link && (
        <a href={link} target="_blank" rel="noreferrer" aria-label="Open in the explorer">
          <Icon name="external" />
        </a>
      )}
    </span>
  );
}

export function Ago({ time }: { time: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={time} title={time}>
      {formatAge((now - Date.parse(time)) / 1000)} ago
    </time>
  );
}

/** In UTC, like the logs and the API that it will be compared with. */
export function Timestamp({ time }: { time: string }): ReactNode {
  return (
    <time dateTime={time} title={time}>
      {time.slice(0, 19).replace('T', ' ')} UTC
    </time>
  );
}

/** JSON whose shape the API leaves open, such as evidence. */
export function JsonTree({ value }: { value: unknown }): ReactNode {
  if (value === null || value === undefined) return 'None';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'string' && HASH.test(value)) return <Copyable text={value} short />;
  if (typeof value !== 'object') return <UserText>{String(value)}</UserText>;
  const branches = Object.entries(value).map(
    ([key, inner]) => [key, <JsonTree key={key} value={inner} />] as const,
  );
  if (branches.length === 0) return 'None';
  if (Array.isArray(value))
    return (
      <div className="list">
        {branches.map(([key, item]) => (
          <div key={key}>{item}</div>
        ))}
      </div>
    );
  return (
    <FieldList of={Object.fromEntries(branches.map(([key, item]) => [humanize(key), item]))} />
  );
}
