/** A folder imports only from those before it. */
const FOLDERS = [
  'domain',
  'platform',
  'knowledge',
  'sources',
  'auth',
  'billing',
  'resolution',
  'intel',
  'evidence',
  'relationships',
  'assessments',
  'prioritize',
  'hunt',
  'investigations',
  'ioc-feed',
  'console',
  'mcp',
  'cli',
];

module.exports = {
  forbidden: [
    ...FOLDERS.slice(0, -1).map((folder, position) => ({
      name: `${folder}-imports-only-earlier-folders`,
      severity: 'error',
      from: { path: `^src/${folder}/` },
      to: { path: `^src/((${FOLDERS.slice(position + 1).join('|')})/|[^/]+$)` },
    })),
    {
      name: 'only-through-the-index',
      severity: 'error',
      from: { path: '^src/([^/]+)' },
      to: { path: '^src/[^/]+/', pathNot: ['^src/$1/', '^src/[^/]+/index\\.ts$'] },
    },
    {
      name: 'domain-is-pure',
      severity: 'error',
      from: { path: '^src/domain/' },
      to: { path: '(node_modules/(@nestjs|typeorm|pg)/)|^(node:)?(fs|net|http|https|dns|child_process)(/|$)' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
