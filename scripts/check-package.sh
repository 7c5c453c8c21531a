#!/usr/bin/env bash
# Installs the package in an empty folder, as a user would, and runs it there.
# With no argument it installs the tarball of the last build. With `git`, it installs HEAD by URL.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)
dev=
trap '[ -z "$dev" ] || kill -- "-$dev" 2>/dev/null; rm -rf "$folder"' EXIT
cd "$folder"

if [ "${1:-}" = git ]; then
  source="git+file://$root"
else
  npm pack "$root" --ignore-scripts --silent >/dev/null
  source=$(echo ./sluice-gateway-*.tgz)
fi
echo '{ "private": true, "type": "module" }' >package.json
npm install --no-audit --no-fund --prefer-offline --loglevel=error "$source"

npx --no sluice demo | tail -n 1

# In a process group of its own, so that it can be interrupted as Ctrl-C would.
set -m
npx --no sluice dev --port 0 >dev.log 2>&1 &
dev=$!
set +m
waited=0
until grep -q 'Ctrl-C' dev.log; do
  kill -0 "$dev" && ((++waited < 180)) || { cat dev.log; exit 1; }
  sleep 1
done
grep '  paid  ' dev.log
[ "$(grep -c '  paid  ' dev.log)" = 4 ]
eval "$(grep '^export SLUICE_URL' dev.log)"

cat >use.mts <<'PROGRAM'
import assert from 'node:assert';
import { createClient, unwrap } from 'sluice-gateway/client';

const sluice = createClient({ url: process.env.SLUICE_URL!, key: process.env.SLUICE_KEY! });
const { data } = await unwrap(sluice.GET('/v1/withdrawals'));
assert(data.some(({ outcome }) => outcome === 'paid'));
// @ts-expect-error The types came with the package, so they know that this route is not there.
assert.equal((await sluice.GET('/v1/nothing')).response.status, 404);

for (const hidden of ['sluice-gateway', 'sluice-gateway/dist/client/advice.js']) {
  await assert.rejects(import(hidden), { code: 'ERR_PACKAGE_PATH_NOT_EXPORTED' });
}
PROGRAM
"$root/node_modules/.bin/tsc" --strict --skipLibCheck --module nodenext --target es2022 \
  --typeRoots "$root/node_modules/@types" --types node use.mts
node use.mjs

kill -INT -- "-$dev"
wait "$dev" || true
dev=
echo 'The package works.'
