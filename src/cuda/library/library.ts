import { Macros } from '../syntax/macros';
import { preprocess } from '../syntax/preprocess';
import { LIBRARY_FILE, type Token, tokenize } from '../syntax/tokens';
import algorithm from './algorithm.h?raw';
import bfloat from './bfloat.h?raw';
import c from './c.h?raw';
import collections from './collections.h?raw';
import complex from './complex.h?raw';
import containers from './containers.h?raw';
import cub from './cub.h?raw';
import cublas from './cublas.h?raw';
import cuda from './cuda.h?raw';
import curand from './curand.h?raw';
import files from './files.h?raw';
import graphs from './graphs.h?raw';
import half from './half.h?raw';
import helpers from './helpers.h?raw';
import owners from './owners.h?raw';
import random from './random.h?raw';
import std from './std.h?raw';
import streams from './streams.h?raw';
import textures from './textures.h?raw';
import thrust from './thrust.h?raw';
import vectorMath from './vector-math.h?raw';

/** In the order in which they build on each other. A part with a pattern is read only for a program that has a use for it. */
const PARTS: [string, RegExp?][] = [
  [c],
  [files],
  [cuda],
  [std],
  [algorithm],
  [containers],
  [streams],
  [random, /random|mt19937|minstd|_distribution|shuffle/],
  [collections, /\b(map|set|queue|stack|unordered_\w+|priority_queue)\s*</],
  [owners, /\b(function|(unique|shared)_ptr|make_(unique|shared))\s*<|\bmutex\b/],
  [graphs, /cudaGraph|Capture/],
  [textures, /cuda(Texture|Array|Channel|Resource)/],
  [curand, /curand/i],
  [cublas, /cublas/i],
  [complex, /cu\w*Complex/],
  [thrust, /thrust|\bcub\b/],
  [cub, /\bcub\b/],
];

/** These declare everyday names, such as `half` and `dot`, so a program gets them only where it includes them. */
const HEADERS: [RegExp, string][] = [
  [/^helper_(cuda|functions|timer|string)\.h$/, helpers],
  [/^(helper|cutil)_math\.h$/, vectorMath],
  [/^(cuda_fp16|cublas_v2|mma)\.h$/, half],
  [/^cuda_bf16\.h$/, bfloat],
];

export interface Library {
  tokens: Token[];
  macros: Macros;
}

const libraries = new Map<string, Library>();

/** What a program with these texts can use without including anything. */
export function libraryFor(texts: string[]): Library {
  const parts = PARTS.filter(([, pattern]) => !pattern || texts.some((text) => pattern.test(text)));
  const key = parts.map((part) => PARTS.indexOf(part)).join();
  if (!libraries.has(key)) {
    const [macros, text] = [new Macros(), parts.map(([part]) => part).join('')];
    libraries.set(key, { macros, tokens: preprocess({ [LIBRARY_FILE]: text }, macros, () => undefined) });
  }
  return libraries.get(key)!;
}

export function builtInHeader(name: string): Token[] | undefined {
  const [, text] = HEADERS.find(([pattern]) => pattern.test(name)) ?? [];
  return text === undefined ? undefined : tokenize(LIBRARY_FILE, text);
}
