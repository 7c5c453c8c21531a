import { checksummed } from '../address.ts';
import { keccak } from '../keccak.ts';
import type { Call } from '../transaction.ts';

/** The keyless CREATE2 deployer that most chains have. It takes a salt and then the init code. */
export const DEPLOYER = '0x4e59b44847b379578588920ca78fbf26c0b4956c';
const NO_SALT = '0'.repeat(64);

/** One of Sluice's contracts. Its address follows from its init code, whoever deploys it. */
export interface OwnContract {
  /** In lower case. */
  address: string;
  code: string;
  deployment: Call;
}

export function ownContract(code: string, initCode: string): OwnContract {
  const address = create2Address(DEPLOYER, NO_SALT, hashOfCode(initCode)).toLowerCase();
  const deployment = { to: DEPLOYER, value: 0n, data: `0x${NO_SALT}${initCode.slice(2)}` };
  return { address, code, deployment };
}

/** `salt` and `initCodeHash` are 64 hex digits. */
export function create2Address(creator: string, salt: string, initCodeHash: string): string {
  const digest = keccak(Buffer.from(`ff${creator.slice(2)}${salt}${initCodeHash}`, 'hex'));
  return checksummed(`0x${digest.toString('hex', 12)}`);
}

export function hashOfCode(code: string): string {
  return keccak(Buffer.from(code.slice(2), 'hex')).toString('hex');
}
