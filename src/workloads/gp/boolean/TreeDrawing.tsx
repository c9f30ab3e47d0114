import { type HierarchyPointNode, hierarchy, tree } from 'd3-hierarchy';
import { type ReactElement, useCallback } from 'react';
import { Canvas } from '../../../ui/Canvas';
import { colour } from '../../../ui/theme';
import { foldTree } from '../postfix';
import { FIRST_FUNCTION, FUNCTIONS, arity, nameOf } from './gates';

const [WIDTH, HEIGHT, MARGIN] = [520, 260, 18];
/** Nodes carry their names while each has this much room. */
const LABEL_WIDTH = 27;

interface Branch {
  node: number;
  children: Branch[];
}

function tokenOf(node: number): string {
  return node < FIRST_FUNCTION ? 'muted' : `series-${[0, 1, 4, 5, 2][node - FIRST_FUNCTION]}`;
}

function drawTree(context: CanvasRenderingContext2D, nodes: number[], inputs: string[]): void {
  const root = hierarchy(foldTree<Branch>(nodes, arity, (node, children) => ({ node, children })));
  const height = Math.min(HEIGHT - 2 * MARGIN, root.height * 48);
  const laidOut = tree<Branch>()
    .size([WIDTH - 2 * MARGIN, height])
    .separation(() => 1)(root);
  const all = laidOut.descendants();
  const gap = Math.min(
    WIDTH,
    ...all.map((point, i) => (all[i - 1]?.depth === point.depth ? point.x - all[i - 1].x : WIDTH)),
  );
  const labelled = gap >= LABEL_WIDTH && height >= 18 * root.height;
  context.translate(MARGIN, (HEIGHT - height) / 2);
  context.strokeStyle = colour('muted');
  context.globalAlpha = 0.45;
  context.lineWidth = labelled ? 1 : 0.6;
  context.beginPath();
  for (const { source, target } of laidOut.links()) {
    context.moveTo(source.x, source.y);
    context.lineTo(target.x, target.y);
  }
  context.stroke();
  context.globalAlpha = 1;
  context.font = `600 9px ${colour('sans')}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  const [surface, text] = [colour('surface'), colour('text')];
  const colours = new Map([...new Set(nodes)].map((node) => [node, colour(tokenOf(node))]));
  const drawNode = ({ x, y, data: { node } }: HierarchyPointNode<Branch>): void => {
    context.beginPath();
    context.fillStyle = context.strokeStyle = colours.get(node)!;
    if (!labelled) {
      context.arc(x, y, Math.max(1.6, Math.min(4, gap / 2)) * (arity(node) ? 1 : 0.6), 0, 2 * Math.PI);
      context.fill();
      return;
    }
    const width = Math.min(gap - 1, 34);
    context.roundRect(x - width / 2, y - 7, width, 14, 4);
    context.fillStyle = surface;
    context.fill();
    context.lineWidth = 1.5;
    if (arity(node)) context.stroke();
    context.fillStyle = text;
    context.fillText(nameOf(node, inputs), x, y + 0.5, width - 4);
  };
  all.forEach(drawNode);
}

export function TreeDrawing({ nodes, inputs }: { nodes: number[]; inputs: string[] }): ReactElement {
  const draw = useCallback((context: CanvasRenderingContext2D) => drawTree(context, nodes, inputs), [nodes, inputs]);
  const shown = [
    ...FUNCTIONS.map((name, index) => ({ name, node: FIRST_FUNCTION + index })).filter(({ node }) =>
      nodes.includes(node),
    ),
    { name: 'input', node: 0 },
  ];
  return (
    <figure>
      <Canvas label={`The best tree, of ${nodes.length} nodes`} width={WIDTH} height={HEIGHT} draw={draw} />
      <figcaption className="row spread caption">
        <span>The best tree: {nodes.length} nodes</span>
        <span className="row">
          {shown.map(({ name, node }) => (
            <span key={name}>
              <span aria-hidden style={{ color: `var(--${tokenOf(node)})` }}>
                ●
              </span>{' '}
              {name}
            </span>
          ))}
        </span>
      </figcaption>
    </figure>
  );
}
