import { z } from 'zod';
import { time, timeOf } from '../../http/fields.ts';
import type { AttemptRecord } from '../queries/slots.ts';

export const attemptSchema = z
  .object({
    kind: z.enum(['original', 'boost', 'drop']),
    nonce: z.int().nullable(),
    txHash: z.string().nullable(),
    providerId: z.string().nullable(),
    replaces: z
      .string()
      .nullable()
      .meta({ description: "The earlier attempt's hash or provider id." }),
    landed: z.boolean().meta({ description: 'It is the one in a block, and that is final.' }),
    storedAt: time,
  })
  .meta({ id: 'Attempt', description: 'One signed transaction or provider request.' });

export function showAttempts(attempts: readonly AttemptRecord[]): z.output<typeof attemptSchema>[] {
  return attempts.map(({ kind, nonce, txHash, providerId, replaces, landed, storedAt }) => {
    const earlier = attempts.find(({ key }) => key === replaces);
    const replaced = earlier?.txHash ?? earlier?.providerId ?? replaces;
    return {
      kind,
      nonce,
      txHash,
      providerId,
      replaces: replaced,
      landed,
      storedAt: timeOf(storedAt),
    };
  });
}
