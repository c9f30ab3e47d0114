const layers = ['format', 'input', 'wgsl', 'gpu', 'workloads', 'lab', 'course'];
const view = '^src/(workloads|course)/.*(\\.tsx|\\.mdx)$';
const test = '\\.test\\.ts$';
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    ...layers.map((layer, index) =>
      forbid(
        `${layer}-imports-downwards`,
        { path: `^src/${layer}/`, pathNot: test },
        { path: `^src/(${[...layers.slice(index + 1), 'app', 'cli'].join('|')})/` },
      ),
    ),
    forbid(
      'model-knows-only-the-interface',
      { path: '^src/agpu/', pathNot: test },
      { path: '^src/(workloads|lab|course|app|cli|ui)/' },
    ),
    forbid(
      'only-lab-chooses-the-model',
      { pathNot: `^(src/(lab|agpu)|mutation)/|${test}` },
      // What the model reports is plain data, which anyone may show.
      { path: '^src/agpu/', pathNot: '^src/agpu/(report|trace)\\.ts$', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'workloads-know-no-webgpu',
      { path: '^src/workloads/', pathNot: test },
      { path: '^src/gpu/', pathNot: '^src/gpu/machine\\.ts$' },
    ),
    forbid(
      'only-views-know-react',
      { pathNot: `^src/(app|ui)/|${view}` },
      { path: `^src/ui/|${view}|node_modules/(react|zustand|recharts)` },
    ),
    forbid(
      'app-finds-workloads-by-registry',
      { path: '^src/(app|ui|cli|lab|course)/', pathNot: test },
      { path: '^src/workloads/[^/]+/', pathNot: '^src/workloads/common/', dependencyTypesNot: ['dynamic-import'] },
    ),
    forbid(
      'solutions-load-only-for-a-teacher',
      { path: '^src/(app|course)/', pathNot: test },
      { path: '^src/course/solutions\\.ts$', dependencyTypesNot: ['dynamic-import'] },
    ),
    forbid('app-and-cli-stay-apart', { path: '^src/(app|ui)/' }, { path: '^src/cli/' }),
    forbid('ui-is-below-app', { path: '^src/ui/' }, { path: '^src/(app|lab)/' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
