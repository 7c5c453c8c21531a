import { type ReactNode, useId } from 'react';
import { Icon, type IconName } from './icon.tsx';

export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'quiet';

interface Titled {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, hint, actions, children }: Titled): ReactNode {
  return (
    <>
      <title>{`${title} · Sluice`}</title>
      <header className="heading">
        <div>
          <h1>{title}</h1>
          {hint && <p className="hint">{hint}</p>}
        </div>
        <div className="actions">{actions}</div>
      </header>
      {children}
    </>
  );
}

export function Card({ title, hint, actions, children }: Titled): ReactNode {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header className="heading">
        <div>
          <h2 id={id}>{title}</h2>
          {hint && <p className="hint">{hint}</p>}
        </div>
        <div className="actions">{actions}</div>
      </header>
      {children}
    </section>
  );
}

const ICONS: Record<Tone, IconName> = {
  good: 'check',
  busy: 'clock',
  warn: 'alert',
  bad: 'alert',
  quiet: 'check',
};

/** A sentence on what is the case, then what to do, then what to press. */
export function Notice(props: {
  tone: Tone;
  title: ReactNode;
  details?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={`notice ${props.tone}`}>
      <Icon name={ICONS[props.tone]} />
      <div>
        <strong>{props.title}</strong>
        {props.children && <p>{props.children}</p>}
        {props.details}
      </div>
      <div className="actions">{props.actions}</div>
    </div>
  );
}

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

/** Labelled values, as rows or side by side. One that has no value is left out. */
export function FieldList(props: { of: Record<string, ReactNode>; across?: boolean }): ReactNode {
  const known = Object.entries(props.of).filter(([, value]) => value || value === 0);
  return (
    <dl className={props.across ? 'facts across' : 'facts'}>
      {known.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
