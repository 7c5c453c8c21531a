#!/usr/bin/env bash
# Installs the package in empty folders, in each way that a user may, and measures and runs it there.
# With no argument it installs the tarball of the last build. With `git`, it installs HEAD by URL.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)
running=
trap '[ -z "$running" ] || kill -- "-$running" 2>/dev/null; rm -rf "$folder"' EXIT
cd "$folder"

fail() { echo "$*" >&2; exit 1; }
new_project() { mkdir "$folder/$1" && cd "$_" && echo '{ "private": true, "type": "module" }' >package.json; }
export npm_config_audit=false npm_config_fund=false npm_config_prefer_offline=true npm_config_loglevel=error

# Prints what node_modules takes on disk, and fails above the limit, in kB.
measure() {
  local bytes=$(($(du -sk node_modules | cut -f1) * 1024))
  echo "$1: $((bytes / 1000)) kB in $(grep -c '^    "node_modules/' node_modules/.package-lock.json) packages"
  [ -z "${2:-}" ] || ((bytes <= $2 * 1000)) || fail "That is over $2 kB."
}

# Runs a command of Sluice's that must fail, and say this.
refuses() {
  local words=$1 output
  shift
  ! output=$(node_modules/.bin/sluice "$@" 2>&1) || fail "sluice $* did not fail"
  grep -F -- "$words" <<<"$output" || fail "sluice $* said: $output"
}

# Runs a command of Sluice's until it says this. In a process group of its own, for `interrupt`.
start() {
  local words=$1 waited=0
  shift
  set -m
  npx --no sluice "$@" >sluice.log 2>&1 &
  running=$!
  set +m
  until grep -qs "$words" sluice.log; do
    kill -0 "$running" && ((++waited < 300)) || fail "$(cat sluice.log)"
    sleep 1
  done
}

# As Ctrl-C would.
interrupt() {
  kill -INT -- "-$running"
  wait "$running" || true
  running=
}

if [ "${1:-}" = git ]; then
  source="git+file://$root"
else
  npm pack "$root" --ignore-scripts --silent >/dev/null
  source=$(echo "$folder"/sluice-gateway-*.tgz)
fi
npm pack "$root/packages/client" --silent >/dev/null

# Node 22 comes with npm 10, which wants utf-8-validate twice in the lock where npm 11 wants it once.
# The override in package.json makes them agree. test/package.test.ts checks the lock's engines.
new_project lock
cp "$root"/package{,-lock}.json .
npx --yes npm@10.9.8 ci --dry-run --ignore-scripts >/dev/null

new_project slim
npm install --omit=optional "$source"
measure 'Without optional packages' 200000

# The database is a socket in this empty folder, and `check --offline` reaches no endpoint.
cat >sluice.yaml <<CONFIG
apiKeys: [{ name: a, key: a-key-of-some-length, roles: [viewer] }]
listen: 127.0.0.1:0
database: postgres:///sluice?host=$folder
chains:
  evm:
    family: evm
    chainId: 31337
    rpc: http://127.0.0.1:1
    maxNetworkFee: "1"
    assets: { ETH: { decimals: 18 } }
    wallets: { hot: { signer: { type: key, key: "$(printf '1%.0s' {1..64})" } } }
CONFIG
node_modules/.bin/sluice check --offline
start 'waiting for the database' serve
interrupt
refuses 'npm install --include=optional' dev
refuses 'npm install --include=optional' demo

sed -i.bak '/^database/d; /chainId/d; s/evm/ton/; s/ETH: { decimals: 18/TON: { decimals: 9/' sluice.yaml
refuses 'npm install --omit=optional' serve >/dev/null
advice=$(refuses 'npm install --omit=optional' check)
eval "${advice##*run: }"
node_modules/.bin/sluice check --offline
[ ! -e node_modules/@bitgo/sdk-api ] || fail 'The advice installed everything.'

new_project client
npm install "$folder"/sluice-client-*.tgz
measure 'The client alone' 1000

new_project whole
npm install "$source"
measure 'The default install'

npx --no sluice demo | tail -n 1

start 'Ctrl-C' dev --port 0
grep '  paid  ' sluice.log
[ "$(grep -c '  paid  ' sluice.log)" = 4 ]
eval "$(grep '^export SLUICE_URL' sluice.log)"

cat >use.mts <<'PROGRAM'
import assert from 'node:assert';
import { createClient, unwrap, verifyWebhook, WebhookError } from 'sluice-gateway/client';

const sluice = createClient({ url: process.env.SLUICE_URL!, key: process.env.SLUICE_KEY! });
const { data } = await unwrap(sluice.GET('/v1/withdrawals'));
assert(data.some(({ outcome }) => outcome === 'paid'));
assert.throws(() => verifyWebhook({ body: '{}', headers: {} }, 'whsec_AAAA'), WebhookError);
// @ts-expect-error The types came with the package, so they know that this route is not there.
assert.equal((await sluice.GET('/v1/nothing')).response.status, 404);
PROGRAM
sed 's#sluice-gateway/client#sluice-client#' use.mts >../client/use.mts
cat >>use.mts <<'PROGRAM'
for (const hidden of ['sluice-gateway', 'sluice-gateway/dist/client/advice.js']) {
  await assert.rejects(import(hidden), { code: 'ERR_PACKAGE_PATH_NOT_EXPORTED' });
}
PROGRAM
"$root/node_modules/.bin/tsc" --strict --skipLibCheck --module nodenext --target es2022 \
  --typeRoots "$root/node_modules/@types" --types node use.mts ../client/use.mts
node use.mjs
node ../client/use.mjs

interrupt
echo 'The package works.'
