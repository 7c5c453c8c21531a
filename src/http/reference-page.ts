import { hash } from 'node:crypto';

// The API reference is Scalar, which the build puts in dist. It reads /openapi.json.

/** Everything that would reach Scalar's servers, or keep a key in the browser, is off. */
const SETTINGS = {
  url: 'openapi.json',
  telemetry: false,
  withDefaultFonts: false,
  agent: { disabled: true },
  mcp: { disabled: true },
  showDeveloperTools: 'never',
  hideClientButton: true,
  persistAuth: false,
  authentication: { preferredSecurityScheme: 'apiKey' },
  documentDownloadType: 'direct',
};

/** The examples name the gateway as the browser reached it, behind a proxy too. */
const START = `Scalar.createApiReference('#reference', {
  ...${JSON.stringify(SETTINGS)},
  servers: [{ url: new URL('.', location).href.slice(0, -1) }],
})`;

/** The page can reach only the gateway, so a key that is typed into it goes nowhere else. */
export const REFERENCE_POLICY = [
  "default-src 'none'",
  `script-src 'self' 'sha256-${hash('sha256', START, 'base64')}'`,
  "style-src 'unsafe-inline'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export const REFERENCE_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Sluice API</title>
<noscript>This page needs JavaScript. It shows <a href="openapi.json">openapi.json</a>.</noscript>
<div id="reference"></div>
<script src="docs/scalar.js"></script>
<script>${START}</script>
</html>`;
