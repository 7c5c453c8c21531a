#!/usr/bin/env bash
# The Dockerfile's last build step. It edits package.json, so do not run it in a working copy.
set -euo pipefail

rm -r dist/sandbox
npm pkg delete dependencies.{@foundry-rs/anvil,litesvm,@ton/sandbox,@ton-community/assets-sdk}

# An image cannot install an optional peer later, and production is where KMS is used.
kms=@aws-sdk/client-kms
npm pkg set "dependencies.$kms=$(node -p "require('./package.json').devDependencies['$kms']")"
npm pkg delete devDependencies peerDependencies peerDependenciesMeta scripts
npm prune --ignore-scripts
