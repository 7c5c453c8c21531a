import type { ReactNode } from 'react';
import { refresh } from '../data/live.ts';
import { messageOf } from './errors.ts';
import { Notice } from './layout.tsx';
import { Ago } from './values.tsx';

interface Reading<Data> {
  data: Data | undefined;
  error: Error | null;
  dataUpdatedAt?: number;
}

/** If a refresh fails, what was read before stays, under a warning. */
export function Loaded<Data>(props: {
  from: Reading<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  const { data, error, dataUpdatedAt } = props.from;
  return (
    <>
      {error && <Failure error={error} stale={data !== undefined} readAt={dataUpdatedAt} />}
      {data !== undefined ? props.children(data) : !error && <Loading />}
    </>
  );
}

function Failure(props: { error: Error; stale: boolean; readAt?: number }): ReactNode {
  const { error, stale, readAt } = props;
  const retry = (
    <button type="button" onClick={refresh}>
      Try again
    </button>
  );
  const title = stale ? 'This may be out of date' : 'This could not be read';
  return (
    <div role="alert">
      <Notice tone={stale ? 'warn' : 'bad'} title={title} actions={retry}>
        {messageOf(error)}{' '}
        {readAt ? (
          <>
            It was last read <Ago time={new Date(readAt).toISOString()} />.
          </>
        ) : null}
      </Notice>
    </div>
  );
}

/** One figure among others. A failed read is never a zero, nor the figure from before. */
export function Figure<Data>(props: {
  from: Reading<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  const { data, error } = props.from;
  if (error)
    return (
      <em className="hint" title={messageOf(error)}>
        Unknown
      </em>
    );
  return data === undefined ? <span className="hint">…</span> : props.children(data);
}

export function Loading(): ReactNode {
  return (
    <div className="loading" role="progressbar" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}
