import type { Config } from '../config/index.ts';
import type { ApiKey } from '../http/roles.ts';

const EXPIRY_NOTICE_MS = 14 * 86_400_000;

/** Where the config lets one key do what should take two, or a key is about to stop working. */
export function controlWarnings(
  config: Config,
  now: number,
): { subject: string; detail: string }[] {
  const ofKeys = config.apiKeys.flatMap((key) =>
    keyWarnings(key, now).map((detail) => ({ subject: `key ${key.name}`, detail })),
  );
  const thresholds = config.policy?.rules.movements?.perDay;
  const assets = new Set(config.chains.flatMap(({ settings }) => [...settings.assets.keys()]));
  const uncovered = thresholds?.size ? [...assets].filter((asset) => !thresholds.has(asset)) : [];
  const detail = `no credit or debit of ${uncovered.join(', ')} needs an approver`;
  return uncovered.length > 0 ? [...ofKeys, { subject: 'policy movements', detail }] : ofKeys;
}

function keyWarnings(
  { roles, expiresAt = Number.POSITIVE_INFINITY }: ApiKey,
  now: number,
): string[] {
  const [credits, withdraws] = [roles.includes('ledger'), roles.includes('service')];
  const warnings: string[] = [];
  if (credits && withdraws) {
    warnings.push(
      'can credit a balance and withdraw it: give ledger and service to different keys',
    );
  }
  if ((credits || withdraws) && roles.includes('approver')) {
    warnings.push('can move money and approve: give approver to a key of its own');
  }
  if (expiresAt < now + EXPIRY_NOTICE_MS) {
    warnings.push(
      `${expiresAt <= now ? 'expired' : 'expires'} at ${new Date(expiresAt).toISOString()}`,
    );
  }
  return warnings;
}
