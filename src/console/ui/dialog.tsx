import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { SluiceError } from '../../client/client.ts';
import { useCaller } from '../data/caller.ts';
import { refresh } from '../data/live.ts';
import { messageOf } from './errors.ts';
import { type FormValues, Input, onSubmitted } from './fields.tsx';
import { Notice } from './layout.tsx';

export interface Confirmation {
  /** On the button that asks, and on the one that confirms. */
  label: string;
  question: string;
  consequence: ReactNode;
  /** What it acts on, and any fields besides the notes. */
  details?: ReactNode;
  /** It also takes a `confidentialNote`. */
  confidential?: boolean;
  /** Fields that overrule a refusal. They appear only after it, so that it is read first. */
  override?: { code: string; fields: ReactNode };
  look?: 'primary' | 'danger';
  /** What may be a mistake in what was entered. Nothing is sent until that is acknowledged. */
  warn?(entered: FormValues): Promise<string | null>;
  /** Resolves with a sentence on what happened. */
  onConfirm(note: string, entered: FormValues): Promise<string>;
}

export function ConfirmDialog(props: {
  decision: Confirmation;
  onNews(text: string): void;
  onClose(): void;
}): ReactNode {
  const { label, question, consequence, details, look = 'primary' } = props.decision;
  const { confidential, override, warn, onConfirm } = props.decision;
  const [overridable, setOverridable] = useState(false);
  const [warning, setWarning] = useState<string | null>(null);
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  // The button is disabled only at the next render, which a second click can beat.
  const sent = useRef(false);
  const close = (): void => dialog.current?.close();
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input:not([type=hidden]), select')?.focus();
  }, []);

  const { mutate, isPending, error } = useMutation({
    async mutationFn({ note = '', ...entered }: FormValues): Promise<string | null> {
      const doubt = (await warn?.(entered)) ?? null;
      setWarning(doubt);
      const abandoned = !dialog.current?.open;
      return abandoned || (doubt && doubt !== entered.acknowledged)
        ? null
        : onConfirm(note, entered);
    },
    onSuccess(result) {
      sent.current = result !== null;
      if (result === null) return;
      props.onNews(result);
      close();
    },
    onError(refusal) {
      sent.current = false;
      if (!dialog.current?.open) props.onNews(`${label}: ${messageOf(refusal)}`);
      if (refusal instanceof SluiceError && refusal.code === override?.code) setOverridable(true);
    },
    onSettled: () => void refresh(),
  });
  const submit = (entered: FormValues): void => {
    if (!sent.current) mutate(entered);
    sent.current = true;
  };

  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={props.onClose}>
      <form onSubmit={onSubmitted(submit)}>
        <h2 id={id}>{question}</h2>
        <p>{consequence}</p>
        {details}
        <Notes confidential={confidential} />
        {warning && <Warning key={warning} text={warning} />}
        {error && (
          <div role="alert">
            <Notice tone="bad" title={messageOf(error)} />
          </div>
        )}
        {overridable && override?.fields}
        <div className="actions">
          {isPending && <small>Closing this does not call it back.</small>}
          <button type="button" onClick={close}>
            {isPending ? 'Close' : 'Go back'}
          </button>
          <button type="submit" className={look} disabled={isPending}>
            {isPending ? 'Working…' : label}
          </button>
        </div>
      </form>
    </dialog>
  );
}

function Notes({ confidential }: { confidential?: boolean }): ReactNode {
  return (
    <>
      <Input
        label="Note"
        name="note"
        hint={`Why? It goes in the audit trail under ${useCaller().name}. Every key and webhook can read it.`}
        required
        pattern=".*\S.*"
        maxLength={1000}
      />
      {confidential && (
        <Input
          label="Confidential (optional)"
          name="confidentialNote"
          hint="Only approvers can read it. It is in no event or webhook."
          maxLength={1000}
        />
      )}
    </>
  );
}

function Warning({ text }: { text: string }): ReactNode {
  return (
    <div role="alert">
      <Notice tone="warn" title={text}>
        <label className="tick">
          <input type="checkbox" name="acknowledged" value={text} /> I have checked it. Go on.
        </label>
      </Notice>
    </div>
  );
}
