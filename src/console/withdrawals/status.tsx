import type { ReactNode } from 'react';
import type { Withdrawal } from '../data/api.ts';
import { humanize } from '../ui/format.ts';
import { Badge, type Tone } from '../ui/layout.tsx';

export type Status = Withdrawal['status'];

export const TONES: Record<Status, Tone> = {
  REQUESTED: 'busy',
  HELD: 'busy',
  POLICY_REVIEW: 'warn',
  WAITING_FOR_GAS: 'warn',
  WAITING_FOR_LIQUIDITY: 'warn',
  ROUTED: 'busy',
  FAILED_RETRYABLE: 'warn',
  SUBMITTED: 'busy',
  PROVIDER_TIMEOUT: 'warn',
  BROADCASTED: 'busy',
  STUCK: 'bad',
  REPLACED: 'warn',
  CONFIRMING: 'busy',
  CONFIRMED: 'good',
  NEEDS_REVIEW: 'bad',
  FINALIZED: 'good',
  REJECTED: 'quiet',
  CANCELLED: 'quiet',
  PROVIDER_REJECTED: 'quiet',
  DROPPED: 'quiet',
  FAILED_FINAL: 'quiet',
};

export const IN_REVIEW: readonly Status[] = ['NEEDS_REVIEW', 'POLICY_REVIEW'];

/** Signed, and not in a block. */
export const IN_FLIGHT: readonly Status[] = [
  'SUBMITTED',
  'PROVIDER_TIMEOUT',
  'BROADCASTED',
  'STUCK',
  'REPLACED',
];

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <Badge tone={TONES[status]}>{humanize(status)}</Badge>;
}
