export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [headings, headings.map(() => '---'), ...rows];
  const escaped = (cell: string): string => cell.replaceAll('|', '\\|').replace(/\s*\n\s*/g, ' ');
  return lines.map((cells) => `| ${cells.map(escaped).join(' | ')} |`).join('\n');
}

/** A page that says at its top where it comes from. */
export function page(title: string, source: string, blocks: readonly string[]): string {
  const notice = `_Generated from ${source} by \`npm run reference\`. Do not edit it._`;
  return `${[`# ${title}`, notice, ...blocks].join('\n\n')}\n`;
}
