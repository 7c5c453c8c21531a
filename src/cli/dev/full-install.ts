import type { Command } from 'commander';
import { omittedPackages } from '../../config/install.ts';

/** The local chains are native programs, which npm installs only as optional packages. */
export function requireFullInstall(command: Command): void {
  const omitted = omittedPackages();
  if (omitted.length === 0) return;
  console.error(
    `sluice ${command.name()} needs the optional packages, and ${omitted[0]} is not installed. Where you installed Sluice, run: npm install --include=optional`,
  );
  process.exit(1);
}
