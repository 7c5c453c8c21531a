import { randomBytes } from 'node:crypto';
import { Command } from 'commander';
import { hashApiKey } from '../http/roles.ts';

/** The prefix lets a secret scanner recognise a leaked key. */
export function newApiKey(): { key: string; sha256: string } {
  const key = `sluice_${randomBytes(32).toString('hex')}`;
  return { key, sha256: hashApiKey(key) };
}

export const keygenCommand = new Command('keygen')
  .description('make an API key, and the hash that stands for it in the config')
  .option('--json', 'print { key, sha256 }')
  .action(({ json }: { json?: boolean }) => {
    const { key, sha256 } = newApiKey();
    const forPeople = [
      'Give this key to the caller. It is stored nowhere, so it cannot be shown again:',
      `  ${key}`,
      '',
      'Add it to apiKeys in the config, with its own name and roles:',
      `  - { name: payments, sha256: "${sha256}", roles: [service] }`,
    ];
    console.log(json ? JSON.stringify({ key, sha256 }) : forPeople.join('\n'));
  });
