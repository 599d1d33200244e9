// Each folder imports only those after it.
const LAYERS = {
  server: ['cli', 'demo', 'flows', 'reads', 'modules', 'access', 'schema', 'platform'],
  src: ['app', 'custom-pages', 'resources', 'chat', 'shared', 'editor', 'ui', 'authProvider', 'dataProvider', 'state'],
};

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const layerRules = ([root, layers]) =>
  layers
    .slice(1)
    .map((layer, above) =>
      forbid(
        `${layer}-imports-only-below`,
        { path: `^${root}/${layer}/` },
        { path: `^${root}/(${layers.slice(0, above + 1).join('|')})/` },
      ),
    );

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    {
      ...forbid(
        'no-cycles-among-folders',
        { path: '^src/(resources|custom-pages)/[^/]+$' },
        { circular: true, path: '^src/(resources|custom-pages)/[^/]+$' },
      ),
      scope: 'folder',
    },
    forbid('imports-resolve', {}, { couldNotResolve: true, dependencyTypesNot: ['type-only'] }),
    forbid('contract-is-pure', { path: '^contract/' }, { path: '^(server|src)/' }),
    forbid('contract-has-no-io', { path: '^contract/' }, { dependencyTypes: ['core'] }),
    forbid(
      'browser-and-server-are-apart',
      { path: '^(server|src)/' },
      { path: '^(server|src|tests)/', pathNot: '^$1/' },
    ),
    ...Object.entries(LAYERS).flatMap(layerRules),
    forbid(
      'modules-are-apart',
      { path: '^server/modules/([^/]+)/' },
      { path: '^server/modules/', pathNot: '^server/modules/$1/' },
    ),
    forbid(
      'a-module-has-one-door',
      { path: '^server/(cli|demo|flows|reads)/' },
      { path: '^server/modules/', pathNot: '^server/modules/[^/]+/index\\.ts$' },
    ),
    forbid(
      'ui-knows-no-noun',
      { path: '^src/ui/' },
      { path: '^contract/(lifecycles|records|schemas)/', pathNot: '^contract/schemas/(changes|common|lists)\\.ts$' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default'],
      mainFields: ['module', 'main', 'types'],
    },
  },
};
