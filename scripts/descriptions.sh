#!/bin/sh
# Fetches the vendors' descriptions that the tests hold their stand-ins to. As dependencies they would add over 500 MB.
set -eu
mkdir -p node_modules/.cache/descriptions
cd node_modules/.cache/descriptions
take() { tar -xzOf "$(npm pack --silent "$1")" "package/$2" >"$3"; }
take @octokit/openapi@24.0.0 generated/api.github.com.json github.json
take @atlaskit/adf-schema@57.7.22 json-schema/v1/full.json adf.json
rm ./*.tgz
