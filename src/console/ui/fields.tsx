import {
  type ComponentProps,
  type FormEvent,
  type ReactNode,
  useEffect,
  useId,
  useRef,
} from 'react';
import { useFilters } from '../data/filters.ts';
import { Icon } from './icon.tsx';

type Labelled = { label: string; hint?: string };

export function Input({ label, hint, ...input }: Labelled & ComponentProps<'input'>): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} aria-describedby={hint && `${id}-hint`} autoComplete="off" {...input} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface Choices {
  label: string;
  options: readonly string[];
  /** What choosing nothing is called, where that is allowed. */
  none?: string;
  nameOf?(option: string): string;
}

export function Select(props: Choices & ComponentProps<'select'>): ReactNode {
  const { label, options, none, nameOf = String, ...select } = props;
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select}>
        {none && <option value="">{none}</option>}
        {options.map((option) => (
          <option key={option} value={option}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A choice that is kept in the URL under `name`. */
export function Filter({ name, options, ...choices }: Choices & { name: string }): ReactNode {
  const [filters, change] = useFilters();
  const value = filters[name] ?? '';
  return (
    <Select
      none="Any"
      {...choices}
      // A link may name one that is no longer offered, and it must be seen to apply.
      options={value === '' || options.includes(value) ? options : [...options, value]}
      value={value}
      onChange={({ target }) => change({ [name]: target.value })}
    />
  );
}

/** Text that is kept in the URL under `name`, once it is submitted. */
export function Search(props: { name: string; label: string; placeholder?: string }): ReactNode {
  const [filters, change] = useFilters();
  const value = filters[props.name];
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current) input.current.value = value ?? '';
  }, [value]);
  return (
    <form onSubmit={onSubmitted(change)}>
      <Input {...props} ref={input} type="search" maxLength={256} />
      <button type="submit" aria-label="Find">
        <Icon name="search" />
      </button>
    </form>
  );
}

/** A day in UTC that is kept in the URL under `name`. */
export function Day(props: { name: string; label: string; usual?: string }): ReactNode {
  const { name, label, usual = '' } = props;
  const [filters, change] = useFilters();
  const value = filters[name] ?? usual;
  const input = useRef<HTMLInputElement>(null);
  // Setting it while a day is half typed would clear it.
  useEffect(() => {
    if (input.current && input.current.value !== value) input.current.value = value;
  }, [value]);
  return (
    <Input
      label={label}
      ref={input}
      type="date"
      min="2000-01-01"
      max="9998-01-01"
      onChange={({ target }) => target.validity.valid && change({ [name]: target.value })}
    />
  );
}

export function Days({ usualFrom }: { usualFrom?: string }): ReactNode {
  return (
    <>
      <Day name="from" label="First day (UTC)" usual={usualFrom} />
      <Day name="to" label="Last day" />
    </>
  );
}

/** What was entered, trimmed. A field that was left empty is undefined. */
export type FormValues = Record<string, string | undefined>;

export function onSubmitted(act: (entered: FormValues) => void) {
  return (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget)];
    act(Object.fromEntries(fields.map(([name, value]) => [name, `${value}`.trim() || undefined])));
  };
}

export function SegmentedControl<Option extends string>(props: {
  label: string;
  options: readonly Option[];
  value: Option;
  nameOf?(option: Option): string;
  onChange(option: Option): void;
}): ReactNode {
  return (
    <fieldset className="segments" aria-label={props.label}>
      {props.options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === props.value}
          onClick={() => props.onChange(option)}
        >
          {props.nameOf?.(option) ?? option}
        </button>
      ))}
    </fieldset>
  );
}
