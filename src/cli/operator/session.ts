import { createInterface } from 'node:readline';
import { Command, Option } from 'commander';
import { createClient, type SluiceClient, SluiceError } from '../../client/client.ts';
import { CommandError, EXIT, usageError } from '../exit.ts';
import { printable } from '../table.ts';

const DEFAULT_URL = 'http://127.0.0.1:8080';
/** A person would sooner hear that the gateway is down than wait for it. */
const RETRIES = 3;
/** Longer than the gateway waits for a lane to answer. */
const TIMEOUT_MS = 90_000;

interface SessionOptions {
  url: string;
  key?: string;
  json?: boolean;
}

/** One run of a command against a gateway. */
export interface Session {
  client: SluiceClient;
  json: boolean;
  /** Prints the API's own reply for `--json`, and otherwise the text for people. */
  show<Reply>(reply: Reply, forPeople: (reply: Reply) => string): void;
}

export function remoteCommand(usage: string, description: string): Command {
  const [name, ...operands] = usage.split(' ');
  const command = new Command(name).description(description);
  for (const operand of operands) command.argument(operand);
  const shared = [
    new Option('--url <url>', "the gateway's address").env('SLUICE_URL').default(DEFAULT_URL),
    new Option('--key <key>', 'an API key; the variable keeps it out of ps').env('SLUICE_KEY'),
    new Option('--json', 'print JSON, for scripts'),
  ];
  for (const option of shared) command.addOption(option.helpGroup('Common options:'));
  return command;
}

/** A command's action. It gets its own options and its operands, and its errors become exit codes. */
export function remoteAction<Options, Operands extends (string | undefined)[]>(
  act: (session: Session, options: Options, ...operands: Operands) => Promise<void>,
): (this: Command) => Promise<void> {
  return async function (this: Command) {
    const { url, key, json = false, ...options } = this.opts<SessionOptions>();
    const show: Session['show'] = (reply, forPeople) =>
      console.log(json ? JSON.stringify(reply) : forPeople(reply));
    try {
      const session = { client: connect(url, key), json, show };
      await act(session, options as Options, ...(this.processedArgs as Operands));
    } catch (error) {
      const { exit, code, message } = toCommandError(error);
      if (json) console.log(JSON.stringify({ error: { code, message } }));
      console.error(message.split('\n').map(printable).join('\n'));
      process.exitCode = EXIT[exit];
    }
  };
}

/** Throws unless the person at the terminal says yes. `instead` is the flag that a script can give. */
export async function confirm(question: string, instead: string): Promise<void> {
  const lines = createInterface({ input: process.stdin });
  process.stderr.write(`${question} [y/N] `);
  const { value: answer } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (answer === undefined) throw usageError(`No answer, so nothing was done. Give ${instead}.`);
  if (!/^y(es)?$/i.test(answer.trim())) {
    throw new CommandError('refused', 'declined', 'Nothing was done.');
  }
}

function connect(url: string, key: string | undefined): SluiceClient {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^https?:$/.test(address.protocol) || address.username || address.password) {
    throw usageError(`SLUICE_URL or --url must be an address such as ${DEFAULT_URL}.`);
  }
  if (!key || !/^[!-~]+$/.test(key.trim())) {
    throw new CommandError('unauthorized', 'no_key', 'Set SLUICE_KEY to an API key.');
  }
  const send = (request: Request): Promise<Response> =>
    fetch(request).catch((error: Error & { cause?: NodeJS.ErrnoException }) => {
      throw unanswered(
        address.origin,
        request,
        error.cause?.code ?? error.cause?.message ?? error.message,
      );
    });
  const limits = { retries: RETRIES, timeoutMs: TIMEOUT_MS };
  return createClient({ url, key: key.trim(), fetch: send, ...limits });
}

function unanswered(origin: string, { method }: Request, cause: string): CommandError {
  const harmless = method === 'GET' || cause === 'ECONNREFUSED';
  const next = harmless
    ? 'Is it running there?'
    : 'It may have been done: look before you repeat it.';
  return new CommandError(
    'unanswered',
    'unanswered',
    `No answer from ${origin} (${cause}). ${next}`,
  );
}

function toCommandError(error: unknown): CommandError {
  if (error instanceof CommandError) return error;
  if (error instanceof SyntaxError) {
    return new CommandError(
      'unanswered',
      'unexpected_reply',
      'That address is not a Sluice gateway.',
    );
  }
  if (!(error instanceof SluiceError)) throw error;
  const { status, code, message } = error;
  if (code === 'unauthorized')
    return new CommandError('unauthorized', code, 'The gateway does not know this key.');
  return new CommandError(exitFor(status), code, `${message} (${code}).`);
}

function exitFor(status: number): keyof typeof EXIT {
  if (status === 400) return 'usage';
  if (status === 401 || status === 403) return 'unauthorized';
  return status === 429 || status >= 500 ? 'unanswered' : 'refused';
}
