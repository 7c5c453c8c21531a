import type { Session } from '../../db/database.ts';
import { storableJson } from '../../db/storable.ts';
import type { Answer, Command } from '../rules/command.ts';

export async function insertCommands(
  session: Session,
  laneIds: readonly number[],
  command: { type: string },
  waitMs: number,
): Promise<number[]> {
  const rows = await session.query<{ id: string }>(
    `with forgotten as (delete from commands where expires_at < database_time() - interval '1 hour')
     insert into commands (lane_id, command, expires_at)
     select unnest($1::integer[]), $2, database_time() + $3 * interval '1 millisecond' returning id`,
    [laneIds, JSON.stringify(command), waitMs],
  );
  return rows.map(({ id }) => Number(id));
}

/** Each is taken once, and not after its caller has stopped waiting. */
export async function takeCommands(
  tx: Session,
  laneId: number,
): Promise<{ id: number; command: Command }[]> {
  const rows = await tx.query<{ id: string; command: Command; wanted: boolean }>(
    `update commands set taken = true where lane_id = $1 and not taken
     returning id, command, expires_at > database_time() as wanted`,
    [laneId],
  );
  return rows
    .filter(({ wanted }) => wanted)
    .map(({ id, command }) => ({ id: Number(id), command }))
    .sort((a, b) => a.id - b.id);
}

export async function answerCommand(session: Session, id: number, answer: Answer): Promise<void> {
  await session.query('update commands set answer = $2 where id = $1', [id, storableJson(answer)]);
}

/** Removes the commands that have been answered, and returns their answers. */
export async function collectAnswers(
  session: Session,
  ids: readonly number[],
): Promise<{ id: number; laneId: number; answer: Answer }[]> {
  const rows = await session.query<{ id: string; laneId: number; answer: Answer }>(
    'delete from commands where id = any($1) and answer is not null returning id, lane_id as "laneId", answer',
    [ids],
  );
  return rows.map((row) => ({ ...row, id: Number(row.id) }));
}
