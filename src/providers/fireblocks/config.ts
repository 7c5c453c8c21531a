import { z } from 'zod';
import { integer, interval, text, url } from '../../core/fields.ts';

export const keys = {
  url: url.describe("Your region's API, with its `/v1`"),
  apiKey: text.describe("The API user's key"),
  secretKey: text.describe('Its RSA private key, as unencrypted PEM'),
  workspaceId: text.describe('Webhooks must carry it, and live slots are tied to it'),
  jwksUrl: url
    .optional()
    .describe("Where the webhook keys are, if `url` is not one of Fireblocks' own hosts"),
  requestsPerMinute: integer(6, 1_000_000)
    .default(600)
    .describe('For each process, over all routes'),
  timeout: interval.prefault('15s').describe('For one call'),
};

export const walletKeys = {
  feeLevel: z.enum(['low', 'medium', 'high']).default('medium').describe('On EVM and Bitcoin'),
  gasAllowance: integer(21_000, 100_000_000)
    .default(100_000)
    .describe(
      'The gas that an EVM payment is taken to need, which turns `maxNetworkFee` into a gas price',
    ),
};

export type FireblocksOptions = z.output<z.ZodObject<typeof keys>>;
export type VaultOptions = z.output<z.ZodObject<typeof walletKeys>>;
