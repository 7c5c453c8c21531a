const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
] as const;

/** Groups the digits as text, since an amount must never pass through a float. */
export function formatAmount(amount: string): string {
  return amount.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : many}`;
}

/** The two largest units, as in `3m 20s`. */
export function formatAge(seconds: number): string {
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  const [major, minor] = first < 0 ? [] : UNITS.slice(first);
  if (!major) return '0s';
  const rest = minor ? Math.floor((seconds % major[1]) / minor[1]) : 0;
  return `${Math.floor(seconds / major[1])}${major[0]}${minor && rest ? ` ${rest}${minor[0]}` : ''}`;
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)}ms`;
  return ms < 10_000 ? `${Math.round(ms / 100) / 10}s` : formatAge(Math.round(ms / 1000));
}

/** `NEEDS_REVIEW` or `top_up` as words. */
export function humanize(code: string): string {
  const words = code.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_.-]/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

/** The API's messages have no full stop. */
export function sentence(message: string): string {
  return /[.?]$/.test(message) ? message : `${message}.`;
}

export function shorten(id: string): string {
  return id.length > 20 ? `${id.slice(0, 8)}…${id.slice(-6)}` : id;
}
