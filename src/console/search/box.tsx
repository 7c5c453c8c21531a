import { type ReactNode, useEffect, useRef } from 'react';
import { useLocation } from 'wouter';
import { queryOf, useFilters } from '../data/filters.ts';
import { onSubmitted } from '../ui/fields.tsx';
import { Icon } from '../ui/icon.tsx';

export function SearchBox(): ReactNode {
  const [path, navigate] = useLocation();
  const [filters] = useFilters();
  const { q, from, to } = path === '/search' ? filters : ({} as typeof filters);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current) input.current.value = q ?? '';
  }, [q]);
  return (
    <search>
      <form
        onSubmit={onSubmitted((entered) => navigate(`/search${queryOf({ ...entered, from, to })}`))}
      >
        <Icon name="search" />
        <input
          ref={input}
          name="q"
          type="search"
          aria-label="Search"
          placeholder="Id, user, address, hash"
          autoComplete="off"
          maxLength={256}
        />
      </form>
    </search>
  );
}
