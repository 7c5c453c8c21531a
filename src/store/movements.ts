import { inArray } from 'drizzle-orm';
import { formatAmount } from '../core/amount.ts';
import { type Movement, movementPosting } from '../core/movement.ts';
import type { Session } from './database.ts';
import { recordEvents } from './events.ts';
import { post } from './postings.ts';
import { movements } from './schema/ledger.ts';

export async function findMovements(session: Session, ids: string[]): Promise<Movement[]> {
  if (ids.length === 0) return [];
  return session.orm.select().from(movements).where(inArray(movements.id, ids));
}

export async function insertMovements(tx: Session, added: Movement[], now: number): Promise<void> {
  if (added.length === 0) return;
  await tx.orm.insert(movements).values(added);
  const applied = added.filter(({ refusal }) => refusal === null);
  await post(tx, applied.map(movementPosting), now);
  const events = applied.map(({ id, kind, requestId, userId, asset, amount, createdBy }) => ({
    type: `${kind}.applied` as const,
    actor: createdBy,
    data: { id, requestId, userId, asset, amount: formatAmount(amount) },
  }));
  await recordEvents(tx, events, now);
}
