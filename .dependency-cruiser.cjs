const SERVER_LAYERS = ['cli', 'demo', 'flows', 'modules', 'access', 'schema', 'platform'];

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('imports-resolve', {}, { couldNotResolve: true, dependencyTypesNot: ['type-only'] }),
    forbid('contract-is-pure', { path: '^contract/' }, { path: '^(server|src)/' }),
    forbid('contract-has-no-io', { path: '^contract/' }, { dependencyTypes: ['core'] }),
    forbid(
      'browser-and-server-are-apart',
      { path: '^(server|src)/' },
      { path: '^(server|src|tests)/', pathNot: '^$1/' },
    ),
    ...SERVER_LAYERS.slice(1).map((layer, above) =>
      forbid(
        `${layer}-imports-only-below`,
        { path: `^server/${layer}/` },
        { path: `^server/(${SERVER_LAYERS.slice(0, above + 1).join('|')})/` },
      ),
    ),
    forbid(
      'modules-are-apart',
      { path: '^server/modules/([^/]+)/' },
      { path: '^server/modules/', pathNot: '^server/modules/$1/' },
    ),
    forbid(
      'a-module-has-one-door',
      { path: '^server/(cli|demo|flows)/' },
      { path: '^server/modules/', pathNot: '^server/modules/[^/]+/index\\.ts$' },
    ),
    forbid('ui-knows-no-noun', { path: '^src/ui/' }, { path: '^src/(resources|custom-pages|app)/' }),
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
