import type { Config } from '../config/index.ts';
import { BackendError } from '../core/errors.ts';

/** Reports an adapter's refusal to open as a fault of the config at `path`. */
export async function withConfigPath<Part>(
  config: Config,
  path: string[],
  open: () => Part | Promise<Part>,
): Promise<Part> {
  try {
    return await open();
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    throw config.errorAt(path, `cannot be opened: ${error.message}`);
  }
}
