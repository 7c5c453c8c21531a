import type { Address, Cell } from '@ton/core';
import { configParse18, configParseGasLimitsPrices, configParseMsgPrices } from '@ton/ton';
import { largest } from '../../core/amount.ts';
import { BackendError } from '../../core/errors.ts';
import type { Clock } from '../../core/runtime.ts';
import { Cached } from '../kit/cached.ts';
import type { Queries } from './queries.ts';

const FRESH_MS = 600_000;
const YEAR_SECONDS = 365n * 86_400n;
/** More than either wallet contract stores. */
const WALLET_SIZE = { cells: 25n, bits: 7000n };

export interface Size {
  cells: bigint;
  bits: bigint;
}

/** One workchain's fees. The rates are in 65,536ths of a nanoton. */
interface Tariff {
  lump: bigint;
  perCell: bigint;
  perBit: bigint;
  flatGas: bigint;
  perGas: bigint;
  /** The most gas that one transaction may burn. */
  gasLimit: bigint;
}

export interface Prices {
  basechain: Tariff;
  masterchain: Tariff;
  /** What a wallet owes for a year's storage. Its next transaction collects whatever is due. */
  yearlyRent: bigint;
}

/** Fees on TON are set by the validators' vote and not by demand, so they seldom change. */
export class PriceList {
  readonly #prices: Cached<Prices>;

  constructor(queries: Queries, clock: Clock) {
    const param = (id: number) => queries.config(id);
    const read = async () =>
      readPrices(...(await Promise.all([param(18), param(20), param(21), param(24), param(25)])));
    this.#prices = new Cached(read, clock);
  }

  current(): Promise<Prices> {
    return this.#prices.get(FRESH_MS);
  }
}

export function tariffFor(prices: Prices, to: Address): Tariff {
  return to.workChain === -1 ? prices.masterchain : prices.basechain;
}

/** Without the lump that each message also pays. */
export function sizeFee(tariff: Tariff, { cells, bits }: Size): bigint {
  return roundUp(tariff.perCell * cells + tariff.perBit * bits);
}

export function gasFee(tariff: Tariff, gas: bigint): bigint {
  return tariff.flatGas + roundUp(tariff.perGas * gas);
}

/** Counts a cell each time that it is used, so it never falls short. */
export function sizeOf(cell: Cell): Size {
  const size = { cells: 1n, bits: BigInt(cell.bits.length) };
  for (const child of cell.refs.map(sizeOf)) {
    size.cells += child.cells;
    size.bits += child.bits;
  }
  return size;
}

function readPrices(storage: Cell, mainGas: Cell, gas: Cell, mainSend: Cell, send: Cell): Prices {
  try {
    const rents = configParse18(storage.beginParse()).map(
      (era) => era.cell_price_ps * WALLET_SIZE.cells + era.bit_price_ps * WALLET_SIZE.bits,
    );
    return {
      basechain: readTariff(gas, send),
      masterchain: readTariff(mainGas, mainSend),
      yearlyRent: roundUp(largest(rents) * YEAR_SECONDS),
    };
  } catch {
    throw new BackendError('fee_unknown', "The network's fee parameters have an unknown form");
  }
}

function readTariff(gasCell: Cell, sendCell: Cell): Tariff {
  const { flatGasPrice, other } = configParseGasLimitsPrices(gasCell.beginParse());
  const { lumpPrice, cellPrice, bitPrice } = configParseMsgPrices(sendCell.beginParse());
  return {
    lump: lumpPrice,
    perCell: cellPrice,
    perBit: bitPrice,
    flatGas: flatGasPrice,
    perGas: other.gasPrice,
    gasLimit: other.gasLimit,
  };
}

function roundUp(fraction: bigint): bigint {
  return (fraction + 65_535n) >> 16n;
}
