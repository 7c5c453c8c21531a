import { base58, bech32, bech32m } from '@scure/base';
import { invalidAddress, type Parsed } from './chain.ts';
import { base58Checksum, isZero, withChecksum } from './encoding.ts';

const legacy = withChecksum(base58, base58Checksum);

const TEST_VERSIONS = [0x6f, 0xc4];
const NETWORKS = {
  mainnet: { prefix: 'bc', versions: [0x00, 0x05] },
  testnet: { prefix: 'tb', versions: TEST_VERSIONS },
  testnet4: { prefix: 'tb', versions: TEST_VERSIONS },
  signet: { prefix: 'tb', versions: TEST_VERSIONS },
  regtest: { prefix: 'bcrt', versions: TEST_VERSIONS },
};

/** Program lengths by witness version. Anyone can spend an output of any other kind. */
const SPENDABLE_PROGRAMS = [[20, 32], [32]];

export function parseBitcoinDestination(network: keyof typeof NETWORKS, address: string): Parsed {
  const { prefix, versions } = NETWORKS[network];
  const otherNetwork = invalidAddress(`This address is not for Bitcoin ${network}`);

  const witness = decodeWitness(address);
  if (witness) {
    if (witness.prefix !== prefix) return otherNetwork;
    if (!SPENDABLE_PROGRAMS[witness.version]?.includes(witness.program.length)) {
      return invalidAddress('Only P2WPKH, P2WSH and Taproot witness addresses can be paid');
    }
    return payable(address.toLowerCase(), witness.program);
  }

  const bytes = legacy.decode(address);
  if (bytes?.length !== 21)
    return invalidAddress('Not a Bitcoin address, or its checksum is wrong');
  return versions.includes(bytes.readUInt8(0)) ? payable(address, bytes.subarray(1)) : otherNetwork;
}

function payable(address: string, program: Uint8Array): Parsed {
  if (isZero(program)) return invalidAddress('Nobody holds the key to this address');
  return { address, memo: null, canonical: address };
}

/** BIP 173's checksum for version 0, and BIP 350's for the later ones. */
function decodeWitness(
  address: string,
): { prefix: string; version: number; program: Uint8Array } | undefined {
  for (const coder of [bech32, bech32m]) {
    const decoded = coder.decodeUnsafe(address);
    if (!decoded) continue;
    const [version, ...words] = decoded.words;
    const program = coder.fromWordsUnsafe(words);
    if (version === undefined || !program || (version === 0) !== (coder === bech32)) break;
    return { prefix: decoded.prefix, version, program };
  }
  return undefined;
}
