import { compile } from 'html-to-text';

const SKIPPED = [
  'img',
  'script',
  'style',
  'nav',
  'footer',
  'aside',
  'button',
  'svg',
  'iframe',
  'noscript',
  'template',
  'title',
];
const BLOCKS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'blockquote', 'ul', 'ol', 'li', 'tr', 'td', 'th', 'dt', 'dd', 'hr'];

const convert = compile({
  wordwrap: false,
  limits: { maxDepth: 200, ellipsis: '' },
  selectors: [
    { selector: 'a', format: 'inline' },
    ...SKIPPED.map((selector) => ({ selector, format: 'skip' })),
    ...BLOCKS.map((selector) => ({
      selector,
      format: 'block',
      options: { leadingLineBreaks: 2, trailingLineBreaks: 2 },
    })),
  ],
});

/** The words that a reader of some HTML sees. */
export function htmlText(html: string): string {
  // The library looks an element's name up in a plain object.
  return convert(html.replace(/(?<=<\/?)constructor/gi, 'span'));
}

/** For a feed's field, which may hold either. */
export function plainText(textOrHtml: string | undefined): string {
  if (textOrHtml === undefined) return '';
  return /<\/?[a-z][a-z0-9]*[\s/>]|&#?\w+;/i.test(textOrHtml) ? htmlText(textOrHtml) : textOrHtml;
}
