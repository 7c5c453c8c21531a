import type { ReactNode } from 'react';
import { refresh } from '../data/live.ts';
import { sentence } from './format.ts';
import { Notice } from './layout.tsx';

interface Reading<Data> {
  data: Data | undefined;
  error: Error | null;
}

/** If a refresh fails, what was read before stays, under a warning. */
export function Loaded<Data>(props: {
  from: Reading<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  const { data, error } = props.from;
  return (
    <>
      {error && <Failure error={error} stale={data !== undefined} />}
      {data !== undefined ? props.children(data) : !error && <Loading />}
    </>
  );
}

function Failure({ error, stale }: { error: Error; stale: boolean }): ReactNode {
  const retry = (
    <button type="button" onClick={refresh}>
      Try again
    </button>
  );
  const title = stale ? 'This may be out of date' : 'This could not be read';
  return (
    <div role="alert">
      <Notice tone={stale ? 'warn' : 'bad'} title={title} actions={retry}>
        {sentence(error.message)}
      </Notice>
    </div>
  );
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
