#!/usr/bin/env bash
# The Dockerfile's last build step. It edits package.json, so do not run it in a working copy.
# Its arguments are the optional peers to keep.
set -euo pipefail

rm -r dist/sandbox dist/vendor/litesvm.js
npm pkg delete optionalDependencies.{@foundry-rs/anvil,@ton/sandbox,@ton-community/assets-sdk} \
  optionalDependencies.litesvm-{darwin-{arm64,x64},linux-{arm64,x64}-{gnu,musl}}

for peer in "$@"; do
  npm pkg set "dependencies.$peer=$(node -p "require('./package.json').devDependencies['$peer']")"
done
npm pkg delete devDependencies peerDependencies peerDependenciesMeta scripts
npm prune --ignore-scripts
