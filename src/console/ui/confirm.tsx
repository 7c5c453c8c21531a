import { useMutation } from '@tanstack/react-query';
import {
  createContext,
  type ReactNode,
  useContext,
  useEffect,
  useId,
  useRef,
  useState,
} from 'react';
import { SluiceError } from '../../client/client.ts';
import { useCaller } from '../data/caller.ts';
import { refresh } from '../data/live.ts';
import { type Entered, Input, onSubmitted } from './fields.tsx';
import { sentence } from './format.ts';
import { Notice } from './layout.tsx';

const TOAST_MS = 6000;

export interface Decision {
  /** On the button that asks, and on the one that confirms. */
  label: string;
  question: string;
  consequence: string;
  /** What it acts on, and any fields besides the note. */
  details?: ReactNode;
  /** Fields that overrule a refusal. They appear only after it, so that it is read first. */
  override?: { code: string; fields: ReactNode };
  look?: 'primary' | 'danger';
  /** Resolves with a sentence on what happened. */
  carryOut(note: string, entered: Entered): Promise<string>;
}

const AskContext = createContext<(decision: Decision) => void>(() => {});

/** A button that does nothing until it is confirmed with a note. */
export function Action(decision: Decision): ReactNode {
  const ask = useContext(AskContext);
  return (
    <button type="button" className={decision.look} onClick={() => ask(decision)}>
      {decision.label}
    </button>
  );
}

/**
 * Holds the open question apart from the page. The page changes live, but what is confirmed must be
 * what was on the screen when the button was pressed.
 */
export function Confirmations({ children }: { children: ReactNode }): ReactNode {
  const [decision, setDecision] = useState<Decision | null>(null);
  const [toast, setToast] = useState<{ text: string } | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setToast(null), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  return (
    <AskContext value={setDecision}>
      {children}
      {decision && (
        <Question
          decision={decision}
          onDone={(text) => setToast({ text })}
          onClose={() => setDecision(null)}
        />
      )}
      <output className="toast">{toast?.text}</output>
    </AskContext>
  );
}

function Question(props: {
  decision: Decision;
  onDone(result: string): void;
  onClose(): void;
}): ReactNode {
  const { label, question, consequence, details, look = 'primary', carryOut } = props.decision;
  const { override } = props.decision;
  const [overridable, setOverridable] = useState(false);
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input, select')?.focus();
  }, []);
  const { mutate, isPending, error } = useMutation({
    mutationFn: ({ note = '', ...entered }: Entered) => carryOut(note, entered),
    onSuccess(result) {
      props.onDone(result);
      close();
    },
    onError(refusal) {
      if (refusal instanceof SluiceError && refusal.code === override?.code) setOverridable(true);
    },
    onSettled: () => void refresh(),
  });

  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={props.onClose}
      onCancel={(event) => isPending && event.preventDefault()}
    >
      <form onSubmit={onSubmitted(mutate)}>
        <h2 id={id}>{question}</h2>
        <p>{consequence}</p>
        {details}
        <Input
          label="Note"
          name="note"
          hint={`Why? It goes in the audit trail under ${useCaller().name}.`}
          required
          pattern=".*\S.*"
          maxLength={1000}
        />
        {error && (
          <div role="alert">
            <Notice tone="bad" title={sentence(error.message)} />
          </div>
        )}
        {overridable && override?.fields}
        <div className="actions">
          <button type="button" disabled={isPending} onClick={close}>
            Go back
          </button>
          <button type="submit" className={look} disabled={isPending}>
            {isPending ? 'Working…' : label}
          </button>
        </div>
      </form>
    </dialog>
  );
}
