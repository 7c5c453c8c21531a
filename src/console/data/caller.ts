import { createContext, useContext } from 'react';
import type { Caller, Role } from './api.ts';

export const CallerContext = createContext<Caller>({ name: '', roles: [] });

export function useCaller(): Caller {
  return useContext(CallerContext);
}

/** Only decides what is shown. The API checks the role again. */
export function useRole(...anyOf: Role[]): boolean {
  const { roles } = useCaller();
  return anyOf.some((role) => roles.includes(role));
}
