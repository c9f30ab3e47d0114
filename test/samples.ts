const market = (kind: string, body: string) => `%%MatrixMarket matrix ${kind}\n% A note\n${body}\n`;
const RING = '[[0,0],[10,1.5],[4,3],[0,2],[0,0]]';
const TABLES = ['a,b\n4,1\n1,4.5\n', 'Title\r\nname;x;y\r\n"p q";4;0,5\r\nr;0,5;3\r\n'];
const LISTS = ['3\n0x0c\n0b110000\n# A note\n15\n', 'My words\nfjord\ngucks\nNymph\nétui\n', 'ab, cd\nac, bd\n'];
const MATRICES = [
  market('coordinate real general', '2 2 4\n1 1 4\n1 2 -1.5\n2 1 -1.5\n2 2 1D+03'),
  market('coordinate pattern symmetric', '3 3 4\n1 1\n2 1\n2 2\n3 3'),
  market('array real symmetric', '2 2\n4\n1\n3'),
  '2 2 4\n1 1 4\n1 2 1\n2 1 1\n2 2 3\n',
  ',0,1\n0,4,1\n1,1,3\n',
  ...TABLES,
];
const CHAINS = ['30 35 15 5', '[30, 35, 15]', '30x35\n35 × 15\n', 'name,columns,rows\nA1,35,30\nA2,15,35\n'];
const rows = Array.from({ length: 12 }, (_, row) => `${row * 1.5},${row % 5},${'ab'[row % 2]},${row * row}`);

/** Small valid files, in each format that a workload reads. */
export const SAMPLES: Record<string, string[]> = {
  reduction: ['1\n2\n-39\n', '1, 2.5, 3e2', 'name;price\ntea;0,1\njam;NA\nTotal;0,1\n', '9007199254740993\n1\n'],
  'gp-boolean': ['a,b,out\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n', '0 - 1\n1 0 0\n1 1 x\n', 'p;q\ntrue;F\nfalse;T\n'],
  'gp-data': [`x,z,kind,y\n${rows.join('\n')}\n`],
  playground: ['P2\n# Grey\n2 2 9\n1 2\n3 9\n', 'P3 1 2 255 1 2 3 4 5 6\n', '1\n2\n3.5\n', TABLES[0]],
  filter: LISTS,
  'exact-cover': ['| A note\na b c d e | f\nd\na b f\nc e\nb c e\n', 'a b\na\nb\na b\n', ...LISTS],
  'jacobi-linear': MATRICES,
  'jacobi-eigen': MATRICES,
  triangulation: [
    RING,
    '[{"x":0,"y":0},{"x":10,"y":1.5},{"y":2,"x":0}]',
    `{"type":"FeatureCollection","features":[{"geometry":{"type":"MultiPolygon","coordinates":[[${RING}]]}}]}`,
    'SRID=4326;Polygon Z ((0 0 1, 10 1.5 1,\n 0 2 1, 0 0 1))',
    '<svg><!-- A note --><polygon points="0,0 10,1.5 4,3 0,2"/></svg>',
    '<svg><path d="m0 0l10 1.5V4H3L0 2z"/></svg>',
    '(0, 0), (10, 1.5), (0, 2)',
    '0,0 10,1.5 0,2',
    'Name;Lat;Lon\na;0;0\nb;1,5;10\nc;3;4\nd;2;0\n',
  ],
  'matrix-chain': CHAINS,
  rna: ['>a\nGGGAAAUCCC\n>b c\nggg-ttnc*\n', 'Strands\n; A note\n>a\n1 GGGUU C\n(....) ( -1.20)\n', 'GGGGAAAACCCC'],
  npdp: ['weight\n1.5\n2\n7\n', '>name\nAC\nG', '[3, 1, 2]'],
};
