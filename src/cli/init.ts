import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { newApiKey } from './keygen.ts';

/** No key can both make a balance and spend it, or approve what it asked for. */
const ROLE_OF_KEY = {
  payments: 'service',
  ledger: 'ledger',
  operator: 'operator',
  approver: 'approver',
};

export const initCommand = new Command('init')
  .description('write a commented starting config, with new API keys')
  .option('-c, --config <file>', 'the file to write', 'sluice.yaml')
  .action(({ config: file }: { config: string }) => {
    const keys = Object.entries(ROLE_OF_KEY).map(([name, role]) => ({
      name,
      role,
      ...newApiKey(),
    }));
    try {
      writeFileSync(file, startingConfig(keys), {
        flag: 'wx',
        mode: 0o600,
      });
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      console.error(`Cannot write ${file}: ${code === 'EEXIST' ? 'it already exists' : code}`);
      process.exitCode = 1;
      return;
    }
    console.log(`Wrote ${file}. It holds only the hashes of these API keys, so save them now:
${keys.map(({ name, key }) => `  ${name.padEnd(10)}${key}`).join('\n')}

Set RPC_URL to a Sepolia endpoint and HOT_1_KEY to a wallet's private key, or edit the file. Then:
  sluice check --config ${file}
  sluice serve --config ${file}`);
  });

function startingConfig(keys: readonly { name: string; role: string; sha256: string }[]): string {
  const apiKeys = keys.map(
    ({ name, role, sha256 }) => `  - name: ${name}\n    sha256: "${sha256}"\n    roles: [${role}]`,
  );
  return `# Sluice's config. docs/reference/config.md lists every key.
# "\${NAME}" reads an environment variable, and "\${file:./path}" reads a file.

listen: 127.0.0.1:8080

# A folder is the embedded database, for one process. For more, use PostgreSQL:
# database: "\${DATABASE_URL}"
database: ./data

# Part of every id that Sluice derives, and fixed at the first start. Keep it with your backups,
# and never share one between two installations.
namespace: sluice-${randomBytes(4).toString('hex')}

# sluice: Sluice keeps the users' balances. external: your own ledger has checked the funds.
balances: sluice

# "sluice keygen" makes more. Roles: service, ledger, operator, approver, viewer.
# A key can also have "expires", "chains" and "assets": docs/guides/controls.md.
apiKeys:
${apiKeys.join('\n')}

# Name every asset that you add: one that a rule leaves out is not subject to it.
# Limits, the blocked list and screening: docs/guides/policy.md.
policy:
  # A credit or a debit says why, and a large one waits for the approver.
  movements:
    noteRequired: true
    above: { ETH: "10" }
    perDay: { ETH: "50" }
  # So does a large withdrawal, or a payout file with a large total.
  approval:
    above: { ETH: "5" }
    payoutAbove: { ETH: "5" }
    quorum: 1
  # Time for a user to cancel before anything is signed:
  # cancelWindow: { duration: 10m }

# Holding less than this share of what users are owed is a finding: docs/guides/reports.md.
solvency:
  minimumCover: "1"

# Where events go. The secret is "whsec_" and 32 random bytes in base64.
# webhooks:
#   - { url: "https://app.example/hooks", secret: "\${HOOK_SECRET}" }

chains:
  sepolia:
    family: evm
    chainId: 11155111
    # A second endpoint takes over when the first fails.
    rpc: ["\${RPC_URL}"]
    # Or a number of confirmations.
    finality: finalized
    # The most that one transaction may cost, in the native coin.
    maxNetworkFee: "0.01"
    explorer: "https://sepolia.etherscan.io/tx/{txHash}"
    assets:
      # The asset with no contract is the native coin.
      ETH: { decimals: 18, fee: "0", minimum: "0" }
      # USDC: { decimals: 6, contract: "0x...", fee: "1", minimum: "10" }
    # Each wallet is a lane, and nothing else may send from it. docs/guides/configuration.md covers the signers.
    wallets:
      hot-1:
        signer: { type: key, key: "\${HOT_1_KEY}" }
      # hot-2:
      #   signer: { type: keystore, file: ./hot-2.json, password: "\${file:./hot-2.password}" }
      # hot-3:
      #   signer: { type: aws-kms, keyId: alias/hot-3, region: eu-west-1 }
      # With weight 0 a wallet takes no withdrawals, so it can be the source of top-ups:
      # treasury:
      #   weight: 0
      #   signer: { type: aws-kms, keyId: alias/treasury, region: eu-west-1 }

# A hot wallet that falls under its low mark is filled to its high one. Above its ceiling, the
# excess goes to the wallet's "cold" address.
# treasury:
#   sepolia:
#     source: treasury
#     marks: { ETH: { low: "0.05", high: "0.2" } }
#     dailyCap: { ETH: "1" }
`;
}
