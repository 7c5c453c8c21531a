import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Plan, runChaos } from './run.ts';

const USAGE = `Usage: npm run chaos -- [options]
  --seed N          chooses the amounts and the faults, but not their timing (default 1)
  --withdrawals N   how many to request (default 2000)
  --deposits N      how many to send (default 100)
  --kills N         how often to kill a gateway (default 10)
  --minutes N       begin no round after this long, and audit what was done (default 600)
It needs PostgreSQL's programs, and runs the gateway that npm run build made.`;

const WRONGS_SHOWN = 20;

function readPlan(): Plan {
  const number = (fallback: number) => ({ type: 'string', default: `${fallback}` }) as const;
  try {
    const options = {
      seed: number(1),
      withdrawals: number(2000),
      deposits: number(100),
      kills: number(10),
      minutes: number(600),
    };
    const pairs = Object.entries(parseArgs({ options }).values).map(([name, text]) => {
      if (!/^[1-9]\d{0,5}$/.test(text)) throw new Error(`--${name} takes 1 to 999999`);
      return [name, Number(text)];
    });
    return Object.fromEntries(pairs);
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

// An exit, unlike a signal, lets the hooks run that end the gateways and PostgreSQL.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const say = (line: string) => console.log(`${process.uptime().toFixed(0).padStart(6)} s  ${line}`);
const { wrongs, tally, log } = await runChaos(readPlan(), say);
console.log(`\n${tally}\n`);
if (wrongs.length === 0) {
  say('No double payment, no wrong release and no stranded hold');
} else {
  const file = join(mkdtempSync(join(tmpdir(), 'sluice-chaos-')), 'gateways.log');
  writeFileSync(file, log.join('\n'));
  console.log(wrongs.slice(0, WRONGS_SHOWN).join('\n'));
  say(`FAILED: ${wrongs.length} faults. The gateways' log is in ${file}`);
}
process.exit(wrongs.length === 0 ? 0 : 1);
