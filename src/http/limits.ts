/** What one request may be. docs/reference/http.md states the same figures. */
export const LIMITS = {
  headerBytes: 16 * 1024,
  bodyBytes: 64 * 1024,
  batchBytes: 4 * 1024 * 1024,
  webhookBytes: 1024 * 1024,
  /** Of all the bodies that one process is working on. */
  bytesInFlight: 64 * 1024 * 1024,
  /** The same for routes that need no key. It is counted apart, so that anonymous callers cannot crowd out the rest. */
  keylessBytesInFlight: 16 * 1024 * 1024,
  nesting: 16,
  batchItems: 1000,
  pageItems: 1000,
  metadataKeys: 16,
  /** Exports that one process streams at once. */
  downloads: 4,
} as const;
