import { readdir, readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { z } from 'zod';
import { notFound, Problem } from '../problem.ts';
import { type Call, type Route, route } from '../route.ts';

// The files of the console and of the API reference. They hold no data, so they need no key, and they are not part of the API.

const BUILT = new URL('../../../dist/console/', import.meta.url);
const SCALAR = new URL('../../../dist/vendor/scalar.js', import.meta.url);
const PAGE = 'index.html';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

type File = { plain: Buffer; zipped: Buffer };
type Files = Map<string, File>;

let loading: Promise<Files> | undefined;
let scalar: Promise<File> | undefined;

async function read(url: URL): Promise<File> {
  const plain = await readFile(url);
  return { plain, zipped: await promisify(gzip)(plain) };
}

/** Read whole at the first request, so that no request's text ever becomes a path. */
async function load(): Promise<Files> {
  const assets = await readdir(new URL('assets', BUILT));
  const files: Files = new Map();
  for (const name of [PAGE, ...assets.map((asset) => `assets/${asset}`)]) {
    files.set(name, await read(new URL(name, BUILT)));
  }
  return files;
}

async function serve(name: string, call: Call): Promise<Response> {
  loading ??= load().catch(() => {
    loading = undefined;
    throw new Problem(503, 'console_not_built', 'The console is missing. Run: npm run build');
  });
  const file = (await loading).get(name);
  if (!file) throw notFound('such file');
  // An asset's name holds the hash of its content.
  const caching = name === PAGE ? 'no-cache' : 'public, max-age=31536000, immutable';
  return respond(name, file, caching, call);
}

function respond(name: string, file: File, caching: string, { raw }: Call): Response {
  const zips = /\bgzip\b/.test(String(raw.headers['accept-encoding']));
  const headers = {
    'content-type': MEDIA_TYPES[extname(name)] ?? 'application/octet-stream',
    'content-security-policy': POLICY,
    'cross-origin-opener-policy': 'same-origin',
    'referrer-policy': 'no-referrer',
    'cache-control': caching,
    vary: 'accept-encoding',
    ...(zips && { 'content-encoding': 'gzip' }),
  };
  return new Response(new Uint8Array(zips ? file.zipped : file.plain), { headers });
}

const common = {
  method: 'get',
  tag: 'Console',
  access: 'public',
  query: z.looseObject({}),
  replies: {},
} as const;

export const consoleRoutes: readonly Route[] = [
  route({
    ...common,
    path: '/docs/scalar.js',
    operationId: 'getReferenceScript',
    summary: "The API reference's script",
    async handle(call) {
      scalar ??= read(SCALAR);
      return respond('scalar.js', await scalar, 'public, max-age=86400', call);
    },
  }),

  route({
    ...common,
    path: '/console/assets/{name}',
    operationId: 'getConsoleAsset',
    summary: 'A script, style sheet, font or image',
    params: z.object({ name: z.string() }),
    handle: (call) => serve(`assets/${call.params.name}`, call),
  }),

  route({
    ...common,
    path: '/console/*',
    operationId: 'getConsole',
    summary: 'The one page, which reads the rest of its address itself',
    handle: (call) => serve(PAGE, call),
  }),
];
