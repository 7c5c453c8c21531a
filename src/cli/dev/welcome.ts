import { sampleDeposits } from './deposits.ts';
import {
  balanceOnChain,
  creditEverything,
  SAMPLE_USER,
  sampleRequest,
  withdraw,
} from './samples.ts';
import { APPROVER_KEYS, DEV_KEYS, type Sandbox } from './sandbox.ts';
import { EVM_CHAIN } from './world.ts';

const STARTING_BALANCE = '10000';

/** Pays a sample on each chain and takes two deposits, then tells the user how to go on. */
export async function welcome(sandbox: Sandbox): Promise<void> {
  await creditEverything(sandbox, SAMPLE_USER, STARTING_BALANCE);
  console.log(
    `\n${SAMPLE_USER} has ${STARTING_BALANCE} of each asset, and withdraws on each chain:`,
  );
  const paying = [...sandbox.chains.keys()].map((chain) => paySample(sandbox, chain));
  const [deposits] = await Promise.all([sampleDeposits(sandbox), ...paying]);
  console.log(deposits);
  console.log(instructions(sandbox));
}

async function paySample(sandbox: Sandbox, chain: string): Promise<void> {
  const withdrawal = await withdraw(sandbox, sampleRequest(sandbox, chain, '12.5'));
  const { outcome, amount, asset, lane, destination, reason } = withdrawal;
  const received = await balanceOnChain(sandbox, withdrawal, destination.address);
  const result = reason?.message ?? `the recipient has ${received} on chain`;
  console.log(`  ${outcome}  ${amount} ${asset}  ${(lane ?? chain).padEnd(18)}  ${result}`);
}

function instructions(sandbox: Sandbox): string {
  const { url } = sandbox;
  const [{ key }, , , viewer] = DEV_KEYS;
  const request = { ...sampleRequest(sandbox, EVM_CHAIN, '25'), requestId: 'my-first' };
  return `
Sluice is ready.
  URL        ${url}
  Console    ${url}/console#key=${key}
  Reference  ${url}/docs
  Key        ${key}
  Approvers  ${APPROVER_KEYS.join(', ')}
  Viewer     ${viewer.key}

Pay a withdrawal. Run it again to see its outcome: one requestId never pays twice.

curl ${url}/v1/withdrawals \\
  -H 'Authorization: Bearer ${key}' \\
  -H 'Content-Type: application/json' \\
  -d '${JSON.stringify(request)}'

Or use the command line:

export SLUICE_URL=${url} SLUICE_KEY=${key}
npx sluice lanes

Ctrl-C stops everything.`;
}
