import { problem, refusalReply } from '../../http/problem.ts';
import type { Reply } from '../../http/reply.ts';
import type { Answer } from '../rules/command.ts';

/** Null if the command was carried out. */
export function replyIfNotDone({ refused, failed }: Answer): Reply | null {
  if (failed) return problem(503, failed);
  return refused ? refusalReply(refused) : null;
}
