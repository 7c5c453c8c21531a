import type { ReactNode } from 'react';
import type { Tone } from './layout.tsx';
import { Quote } from './values.tsx';

export interface Step {
  id: string;
  title: string;
  tone: Tone;
  when?: ReactNode;
  detail?: ReactNode;
  actor?: string | null;
  note?: string | null;
}

export function Timeline({ steps }: { steps: readonly Step[] }): ReactNode {
  return (
    <ol className="timeline">
      {steps.map(({ id, title, tone, when, detail, actor, note }) => (
        <li key={id} className={tone}>
          <div>
            <span>
              <strong>{title}</strong> {actor && <span className="hint">by {actor}</span>}
            </span>
            <span className="when">{when}</span>
          </div>
          {detail && <p className="hint">{detail}</p>}
          {note && <Quote>{note}</Quote>}
        </li>
      ))}
    </ol>
  );
}
