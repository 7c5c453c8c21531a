// PostgreSQL stores neither a NUL nor half a surrogate pair. Requests with one are refused at the
// API, but a memo on a chain or a backend's message is anybody's text, and a commit that failed on
// it would fail again at every try, with all its neighbours.

const UNSTORABLE = /[\0\p{Surrogate}]/gu;

/** `JSON.stringify` escapes exactly those. An escaped backslash is matched so that it is skipped. */
const ESCAPED = /\\\\|\\u(?:0000|d[89a-f][0-9a-f]{2})/g;

export function storableText(text: string): string {
  return text.replace(UNSTORABLE, '\uFFFD');
}

export function storableJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!json.includes('\\u')) return json;
  return json.replace(ESCAPED, (match) => (match === '\\\\' ? match : '\uFFFD'));
}
