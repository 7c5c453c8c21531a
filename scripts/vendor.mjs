// The build's last step. It puts in dist/vendor what Sluice ships of three packages that users
// do not install.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import scalarPlugin from '@scalar/fastify-api-reference';
import { build } from 'vite';

// These run on Node 20, but ask for Node 22, so on 20 npm would silently leave them out if they were
// optional. As ordinary dependencies they would add 100 MB to every install.
const BUNDLED = /(?<=from ['"])(?:@mysten\/sui\/[\w/]+|litesvm)(?=['"])/g;
const VENDOR = 'dist/vendor';

await bundle();
saveScalar();

/** Bundles the entry points that dist imports, and points those imports at the bundles. */
async function bundle() {
  const sources = (folder, ending) =>
    readdirSync(folder, { recursive: true })
      .map((file) => posix.join(folder, file.replaceAll('\\', '/')))
      .filter((file) => file.endsWith(ending) && !/\.test\.|^dist\/(console|vendor)\//.test(file));
  const entryOf = (specifier) => specifier.replace('@mysten/', '').replaceAll('/', '-');
  const specifiers = sources('src', '.ts').flatMap(
    (file) => readFileSync(file, 'utf8').match(BUNDLED) ?? [],
  );

  rmSync(VENDOR, { recursive: true, force: true });
  await build({
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true },
    plugins: [namedExportsOfLitesvm()],
    build: {
      ssr: true,
      outDir: VENDOR,
      license: { fileName: 'LICENSES.md' },
      rolldownOptions: {
        input: Object.fromEntries(specifiers.map((specifier) => [entryOf(specifier), specifier])),
        external: [/^litesvm-/, /\.node$/, /\.wasi\.cjs$/],
      },
    },
  });

  for (const file of sources('dist', '.js')) {
    const text = readFileSync(file, 'utf8');
    const folder = posix.relative(posix.dirname(file), VENDOR);
    const changed = text.replace(BUNDLED, (specifier) => `${folder}/${entryOf(specifier)}.js`);
    if (changed !== text) writeFileSync(file, changed);
  }
}

/** litesvm is CommonJS, so its bundle would have only a default export. */
function namedExportsOfLitesvm() {
  const entry = '\0litesvm';
  return {
    name: 'named-exports-of-litesvm',
    enforce: 'pre',
    resolveId: (id, importer) => (id === 'litesvm' && importer !== entry ? entry : null),
    load: (id) =>
      id === entry ? `export { FailedTransactionMetadata, LiteSVM } from 'litesvm'` : null,
  };
}

/**
 * Scalar's own package brings 280 others. Its Fastify plugin brings 7 and serves the same script, so
 * the plugin is asked for it as a server would ask.
 */
function saveScalar() {
  const routes = [];
  const server = { route: (route) => routes.push(route), hasPlugin: () => false };
  scalarPlugin(server, { configuration: { url: '/openapi.json' } }, () => {});
  const reply = {
    header: () => reply,
    send: (script) => writeFileSync(join(VENDOR, 'scalar.js'), script),
  };
  routes.find(({ url }) => url.endsWith('.js')).handler({}, reply);
}
