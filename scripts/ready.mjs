// Runs before `npm start` and `npm test`, on a fresh clone too, so it may import only Node itself.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function npm(progress, ...args) {
  console.log(progress);
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exit(status ?? 1);
}

function isInstalled([name, version]) {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(manifest) && readJson(manifest).version === version;
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Sluice needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

const { dependencies, devDependencies } = readJson('package.json');
// npm writes this file last, so an install that was interrupted has none.
const finished = existsSync('node_modules/.package-lock.json');

if (finished && Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  npm('Building...', 'run', '--silent', 'build');
} else {
  // Either command ends by running `prepare`, which builds.
  npm(
    'Installing dependencies and building. The first time, this takes a minute or two...',
    finished ? 'install' : 'ci',
    '--include=dev',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  );
}
