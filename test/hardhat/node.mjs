// Serves one Hardhat network on loopback, prints its port, and ends when its input closes.
// It uses the library, since the command line fetches a banner and sends telemetry.
import { createHardhatRuntimeEnvironment } from 'hardhat/hre';

const [chainType, hardfork] = process.argv.slice(2);
const node = { type: 'edr-simulated', chainType, hardfork, mining: { auto: false } };
const { network } = await createHardhatRuntimeEnvironment({
  networks: { node: { ...node, loggingEnabled: false, allowBlocksWithSameTimestamp: true } },
});
const server = await network.createServer('node', '127.0.0.1', 0);
console.log((await server.listen()).port);
process.stdin.resume().on('close', () => process.exit(0));
