import { createContext, type ReactNode, useContext, useEffect, useState } from 'react';
import { useLocation, useSearch } from 'wouter';
import { type Confirmation, ConfirmDialog } from './dialog.tsx';

const TOAST_MS = 8000;

const AskContext = createContext<(decision: Confirmation) => void>(() => {});

/** A button that does nothing until it is confirmed with a note. */
export function ConfirmButton(decision: Confirmation): ReactNode {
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
  const place = `${useLocation()[0]}?${useSearch()}`;
  const [asked, setAsked] = useState<{ decision: Confirmation; place: string } | null>(null);
  const [toast, setToast] = useState<{ text: string } | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setToast(null), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  // A question does not follow Back to another page.
  if (asked && asked.place !== place) setAsked(null);

  return (
    <AskContext value={(decision) => setAsked({ decision, place })}>
      {children}
      {asked && (
        <ConfirmDialog
          decision={asked.decision}
          onNews={(text) => setToast({ text })}
          onClose={() => setAsked(null)}
        />
      )}
      <output className="toast">{toast?.text}</output>
    </AskContext>
  );
}
