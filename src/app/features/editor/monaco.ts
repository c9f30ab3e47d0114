import * as monaco from 'monaco-editor/editor/editor.api';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/diffEditor/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/readOnlyMessage/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/wgsl/register';
import { GLOSSARY } from '../../../course/glossary';
import { colour, useTheme } from '../../../ui/theme';
import { BUILTINS, KEYWORDS } from './builtins';

// The editor with only the features that Lockstep uses, its help for WGSL, and the page's colours.

export { monaco };

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

const COLUMNS = 76;
const CHARACTER_WIDTH = 0.605;
const GUTTER_PIXELS = 62;

const { CompletionItemKind } = monaco.languages;
const KINDS = {
  function: CompletionItemKind.Function,
  value: CompletionItemKind.Constant,
  attribute: CompletionItemKind.Property,
};
const DECLARATION = /\b(?:fn|const|let|override|struct|alias|var(?:<[^>]*>)?)\s+(\w+)|\b(\w+)\s*:/g;

monaco.languages.registerCompletionItemProvider('wgsl', {
  provideCompletionItems(model, position) {
    const { startColumn, endColumn } = model.getWordUntilPosition(position);
    const range = new monaco.Range(position.lineNumber, startColumn, position.lineNumber, endColumn);
    const code = monaco.editor.getModels().map((each) => each.getValue().replace(/\/\/.*/g, ''));
    const declared = new Set([...code.join('\n').matchAll(DECLARATION)].map((match) => match[1] ?? match[2]));
    const suggestions = [
      ...BUILTINS.map(({ name, kind, signature, text }) => ({
        label: name,
        kind: KINDS[kind],
        detail: signature,
        documentation: text,
      })),
      ...KEYWORDS.map((label) => ({ label, kind: CompletionItemKind.Keyword })),
      ...[...declared].map((label) => ({ label, kind: CompletionItemKind.Variable })),
    ];
    return { suggestions: suggestions.map((item) => ({ ...item, range, insertText: item.label })) };
  },
});

monaco.languages.registerHoverProvider('wgsl', {
  provideHover(model, position) {
    const word = model.getWordAtPosition(position);
    const builtin = BUILTINS.find(({ name }) => name === word?.word);
    if (!word || !builtin) return undefined;
    const line = model.getLineContent(position.lineNumber);
    // `group` and `length` are everyday names too.
    if (builtin.kind === 'attribute' && line[word.startColumn - 2] !== '@') return undefined;
    if (builtin.kind === 'function' && !/^\s*[(<]/.test(line.slice(word.endColumn - 1))) return undefined;
    return { contents: [{ value: `\`\`\`wgsl\n${builtin.signature}\n\`\`\`` }, { value: builtin.text }] };
  },
});

monaco.languages.registerHoverProvider('wgsl', {
  provideHover(model, position) {
    const word = model.getWordAtPosition(position)?.word ?? '';
    const term = GLOSSARY.find(({ words }) => words.includes(word));
    return (
      term && {
        contents: [
          { value: `CUDA’s \`${term.cuda}\` is WGSL’s \`${term.wgsl}\`. ${term.note.replaceAll('<', '\\<')}` },
        ],
      }
    );
  },
});

/** Monaco takes only six-digit colours, and the CSS minifier shortens some. */
const hex = (token: string): string => colour(token).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');

function applyTheme(): void {
  const tokens = {
    comment: 'muted',
    keyword: 'accent',
    'variable.predefined': 'accent',
    number: 'good',
    annotation: 'warn',
    meta: 'warn',
  };
  monaco.editor.defineTheme('lockstep', {
    base: document.documentElement.dataset.theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: hex('text') },
      ...Object.entries(tokens).map(([token, name]) => ({ token, foreground: hex(name) })),
    ],
    colors: {
      'editor.background': hex('surface'),
      'editor.foreground': hex('text'),
      'editorLineNumber.foreground': hex('muted'),
      'editor.lineHighlightBackground': hex('page'),
      // Faint enough for every token to keep its contrast on both layers.
      'diffEditor.insertedLineBackground': `${hex('good')}14`,
      'diffEditor.insertedTextBackground': `${hex('good')}10`,
      'diffEditor.removedLineBackground': `${hex('bad')}14`,
      'diffEditor.removedTextBackground': `${hex('bad')}10`,
    },
  });
  monaco.editor.setTheme('lockstep');
}

applyTheme();
useTheme.subscribe(applyTheme);

/** The page's size of type, or a little less where that lets a kernel's comments fit the pane unwrapped. */
export function fontSizeFor(width: number): number {
  const usual = Math.round(parseFloat(getComputedStyle(document.documentElement).fontSize) * 0.9);
  const fitting = (width - GUTTER_PIXELS) / COLUMNS / CHARACTER_WIDTH;
  return Math.max(0.85 * usual, Math.min(usual, Math.floor(fitting * 2) / 2));
}

export function editorOptions(): monaco.editor.IStandaloneEditorConstructionOptions {
  return {
    automaticLayout: true,
    minimap: { enabled: false },
    fontFamily: colour('mono'),
    cursorBlinking: matchMedia('(prefers-reduced-motion: reduce)').matches ? 'solid' : 'blink',
    tabSize: 2,
    wordWrap: 'on',
    wrappingIndent: 'indent',
    lineNumbersMinChars: 3,
    folding: false,
    renderFinalNewline: 'on',
    scrollBeyondLastLine: false,
    fixedOverflowWidgets: true,
    padding: { top: 8, bottom: 8 },
    overviewRulerBorder: false,
    'bracketPairColorization.enabled': false,
    acceptSuggestionOnEnter: 'smart',
    scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 10 },
  } as monaco.editor.IStandaloneEditorConstructionOptions;
}
