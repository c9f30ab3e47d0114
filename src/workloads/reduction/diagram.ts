// What each step does, on a workgroup of 8 lanes: which lane reads which words to write which.

export const LANES = 8;
export const WARP = 4;

export interface Round {
  caption: string;
  /** Where its words lie. */
  memory: 'workgroup' | 'registers';
  moves: { lane: number; from: number[]; to: number }[];
}

export interface Diagram {
  items: number;
  rounds: Round[];
}

const lanes = (count = LANES): number[] => [...Array(count).keys()];
const reversed = (lane: number): number => ((lane & 1) << 2) | (lane & 2) | (lane >> 2);

function load(caption: string, from: (lane: number) => number[]): Round {
  return { caption, memory: 'workgroup', moves: lanes().map((lane) => ({ lane, from: from(lane), to: lane })) };
}

function neighbours(laneOf: (pair: number, stride: number) => number, remark: string): Round[] {
  return [1, 2, 4].map((stride) => ({
    caption: `Stride ${stride}. ${remark}`,
    memory: 'workgroup',
    moves: lanes(LANES / 2 / stride).map((pair) => ({
      lane: laneOf(pair, stride),
      from: [2 * stride * pair, 2 * stride * pair + stride],
      to: 2 * stride * pair,
    })),
  }));
}

function halves(memory: Round['memory'] = 'workgroup'): Round[] {
  return [4, 2, 1].map((half) => ({
    caption:
      memory === 'workgroup'
        ? `The upper ${half} fold onto the lower ${half}: neighbouring lanes, neighbouring words.`
        : `Lanes ${half} apart exchange registers, with no barrier.`,
    memory,
    moves: lanes(half).map((lane) => ({ lane, from: [lane, lane + half], to: lane })),
  }));
}

const one = load('Each lane loads one item.', (lane) => [lane]);

export const DIAGRAMS: Record<string, Diagram> = {
  divergent: {
    items: 8,
    rounds: [one, ...neighbours((pair, stride) => 2 * stride * pair, 'The working lanes are spread over the warps.')],
  },
  strided: { items: 8, rounds: [one, ...neighbours((pair) => pair, 'The first lanes work, on words far apart.')] },
  sequential: { items: 8, rounds: [one, ...halves()] },
  'first-add': {
    items: 16,
    rounds: [load('Each lane loads two items and combines them.', (lane) => [lane, lane + 8]), ...halves()],
  },
  cascading: {
    items: 24,
    rounds: [
      load('Each lane strides through the input by itself.', (lane) => [lane, lane + 8, lane + 16]),
      ...halves(),
    ],
  },
  subgroups: {
    items: 32,
    rounds: [
      load('Each load brings four neighbouring numbers.', (lane) => lanes(4).map((k) => 4 * lane + k)),
      ...halves('registers'),
    ],
  },
  ordered: {
    items: 24,
    rounds: [
      load('Each lane gets one stretch of neighbouring items, in bit-reversed order of the lanes.', (lane) =>
        lanes(3).map((k) => 3 * reversed(lane) + k),
      ),
      ...halves(),
    ],
  },
};

/** The items that the result holds, in the order in which they were combined. */
export function finalOrder({ items, rounds }: Diagram): number[] {
  let words = lanes(items).map((item) => [item]);
  for (const { moves } of rounds) {
    const before = words;
    words = [];
    for (const { from, to } of moves) words[to] = from.flatMap((word) => before[word]);
  }
  return words[0];
}
