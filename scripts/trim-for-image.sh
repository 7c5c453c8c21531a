#!/usr/bin/env bash
# The Dockerfile's last build step. It edits package.json, so do not run it in a working copy.
# Its arguments are the optional peers to keep.
set -euo pipefail

rm -r dist/sandbox
npm pkg delete dependencies.{@foundry-rs/anvil,litesvm,@ton/sandbox,@ton-community/assets-sdk}

for peer in "$@"; do
  npm pkg set "dependencies.$peer=$(node -p "require('./package.json').devDependencies['$peer']")"
done
npm pkg delete devDependencies peerDependencies peerDependenciesMeta scripts
npm prune --ignore-scripts
