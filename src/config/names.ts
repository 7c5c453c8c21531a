import { z } from 'zod';

/** Names end up in URLs, lane ids, ledger accounts and metric labels. */
export const name = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w.-]{0,63}$/,
    'must be a name of up to 64 letters, digits, "_", "." or "-"',
  );

/** The backend of the wallets that Sluice signs for itself. */
export const SELF = 'self';
