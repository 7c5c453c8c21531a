import { createContext, useContext } from 'react';
import type { Caller } from './api.ts';

export const CallerContext = createContext<Caller>({ name: '', roles: [], limited: false });

export function useCaller(): Caller {
  return useContext(CallerContext);
}

export function useIsApprover(): boolean {
  return useCaller().roles.includes('approver');
}

/** For what is done to the gateway as a whole. Each record lists its own `actions`. */
export function useIsOperator(): boolean {
  const { roles, limited } = useCaller();
  return roles.includes('operator') && !limited;
}
