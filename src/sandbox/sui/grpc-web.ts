import { GrpcStatusCode } from '@mysten/sui/grpc';
import type { LocalReply, LocalRequest } from '../faults.ts';

const DATA_FRAME = 0x00;
const TRAILER_FRAME = 0x80;
const FRAME_HEADER_BYTES = 5;

/** A call's failure, as a node would state it. */
export class Status extends Error {
  constructor(
    readonly code: GrpcStatusCode,
    message: string,
  ) {
    super(message);
  }
}

export function invalid(message: string): Status {
  return new Status(GrpcStatusCode.INVALID_ARGUMENT, message);
}

/** Answers one gRPC-web call, in the binary or the text form, with the messages from `handle`. */
export async function answerGrpcWeb(
  request: LocalRequest,
  handle: (message: Uint8Array) => Promise<Uint8Array[]>,
): Promise<LocalReply> {
  const text = request.headers['content-type']?.includes('grpc-web-text');
  const headers = { 'content-type': `application/grpc-web${text ? '-text' : ''}+proto` };
  const body = text ? Buffer.from(request.body.toString(), 'base64') : request.body;
  try {
    const messages = await handle(new Uint8Array(body.subarray(FRAME_HEADER_BYTES)));
    const frames = Buffer.concat([
      ...messages.map((message) => frame(DATA_FRAME, message)),
      frame(TRAILER_FRAME, Buffer.from('grpc-status:0\r\n')),
    ]);
    return { status: 200, headers, body: text ? frames.toString('base64') : frames };
  } catch (error) {
    if (!(error instanceof Status)) throw error;
    const status = {
      'grpc-status': String(error.code),
      'grpc-message': encodeURIComponent(error.message),
    };
    return { status: 200, headers: { ...headers, ...status }, body: '' };
  }
}

function frame(kind: number, payload: Uint8Array): Buffer {
  const header = Buffer.alloc(FRAME_HEADER_BYTES, kind);
  header.writeUInt32BE(payload.length, 1);
  return Buffer.concat([header, payload]);
}

interface Described {
  fields: readonly { name: string; localName: string; kind: string; T?: unknown }[];
}

/** Keeps only the fields that were asked for, so that a client that forgets one finds out. */
export function masked<Message extends object>(
  type: Described,
  message: Message,
  paths: readonly string[],
): Partial<Message> {
  const kept: Record<string, unknown> = {};
  for (const name of new Set(paths.map((path) => path.split('.')[0]))) {
    const field = type.fields.find((one) => one.name === name);
    if (!field) throw invalid(`invalid read_mask path: ${name}`);
    const value = (message as Record<string, unknown>)[field.localName];
    if (value === undefined || paths.includes(field.name)) {
      kept[field.localName] = value;
      continue;
    }
    if (field.kind !== 'message') throw invalid(`invalid read_mask path under ${name}`);
    const inner = (field.T as () => Described)();
    const rest = paths
      .filter((path) => path.startsWith(`${name}.`))
      .map((path) => path.slice(field.name.length + 1));
    kept[field.localName] = Array.isArray(value)
      ? value.map((item: object) => masked(inner, item, rest))
      : masked(inner, value as object, rest);
  }
  return kept as Partial<Message>;
}
