import { ApiError } from './model.ts';

export type Role = 'Admin' | 'Non-Signing Admin' | 'Signer' | 'Approver' | 'Editor' | 'Viewer';

const ADMINS: Role[] = ['Admin', 'Non-Signing Admin'];
const ALL_BUT_VIEWER: Role[] = [...ADMINS, 'Signer', 'Approver', 'Editor'];

/** Each route's "Endpoint Permission" in the spec. Every role may use the others. */
const ROLES: Record<string, Role[]> = {
  'POST /transactions': ['Admin', 'Signer', 'Editor'],
  'POST /transactions/estimate_fee': ['Admin', 'Signer', 'Approver', 'Editor'],
  'POST /transactions/*/drop': ALL_BUT_VIEWER,
  'POST /transactions/*/cancel': ALL_BUT_VIEWER,
  'GET /estimate_network_fee': ALL_BUT_VIEWER,
  'POST /vault/accounts': ALL_BUT_VIEWER,
  'POST /vault/accounts/*/*': ALL_BUT_VIEWER,
  'POST /vault/accounts/*/*/addresses': ADMINS,
  'GET /vault/accounts/*/*/0/0/public_key_info': ADMINS,
  'GET /management/ota': ADMINS,
  'GET /management/workspace_status': ADMINS,
};

export function authorize(route: string, { role, frozen }: { role: Role; frozen: boolean }): void {
  if (ROLES[route]?.includes(role) === false) throw new ApiError(403, -1, 'Forbidden');
  if (frozen && route.startsWith('POST')) throw new ApiError(403, -1, 'The workspace is frozen');
}
