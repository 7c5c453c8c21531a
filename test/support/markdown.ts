const withoutCodeBlocks = (page: string) => page.replace(/^ *```.*?^ *```/gms, '');

/** The anchors that GitHub gives a page's headings. A repeated one is numbered. */
export function anchorsIn(page: string): string[] {
  const slugs = [...withoutCodeBlocks(page).matchAll(/^#+ (.+)$/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}

/** The targets of a page's relative links and images. */
export function linksIn(page: string): string[] {
  const prose = withoutCodeBlocks(page).replace(/`[^`]*`/g, '');
  return [...prose.matchAll(/\]\(([^)\s]+)\)/g)]
    .map(([, target = '']) => target)
    .filter((target) => !/^[a-z]+:/.test(target));
}

/** The inline code that is one path, such as `src/core/chain.ts`. `NAME` marks a made-up one. */
export function pathsIn(page: string): string[] {
  return [...withoutCodeBlocks(page).matchAll(/`([^`]*)`/g)]
    .map(([, code = '']) => code)
    .filter((code) => /^[\w-]+\/[\w./-]*$/.test(code) && !code.includes('NAME'));
}
