import { z } from 'zod';
import type { Approvals } from '../core/approval.ts';
import { time, timeOf } from './fields.ts';

export const approvalsSchema = z
  .object({ required: z.int(), approvals: z.array(z.object({ actor: z.string(), at: time })) })
  .meta({ id: 'Approvals' });

export function showApprovals({
  required,
  approvals,
}: Approvals): z.output<typeof approvalsSchema> {
  return { required, approvals: approvals.map(({ actor, at }) => ({ actor, at: timeOf(at) })) };
}
