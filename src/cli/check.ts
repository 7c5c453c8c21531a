import { Command } from 'commander';
import type { CheckOptions } from './run-checks.ts';

export const checkCommand = new Command('check')
  .description('validate the config, then reach the database, each endpoint and each wallet')
  .option('-c, --config <file>', 'the config file', 'sluice.yaml')
  .option('--offline', 'validate the file and reach nothing')
  .option('--no-keys', 'leave out the wallets, as a process that serves only the API does')
  .option('--json', 'print { ok, checks: [{ subject, ok, warning?, detail }] }')
  .addHelpText(
    'after',
    "\nMakes start-up's checks against the database, and lists the keys that would change.\nSigns and sends nothing. Exits 0 if every check passes, and 1 if not.",
  )
  .action(async (options: CheckOptions & { json?: boolean }) => {
    const { runChecks } = await import('./run-checks.ts');
    const checks = [];
    for await (const check of runChecks(options, process.env)) {
      checks.push(check);
      if (options.json) continue;
      const detail = check.detail.includes('\n') ? `\n${check.detail}` : ` ${check.detail}`;
      const line = `${check.subject}:${detail.replaceAll('\n', '\n        ')}`;
      if (check.ok) console.log(`${check.warning ? 'warn' : 'ok  '}  ${line}`);
      else console.error(`FAIL  ${line}`);
    }
    const ok = checks.every((check) => check.ok);
    if (options.json) console.log(JSON.stringify({ ok, checks }));
    process.exitCode = ok ? 0 : 1;
  });
