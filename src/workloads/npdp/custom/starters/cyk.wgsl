// Cocke, Younger and Kasami's parser, for sums and products of digits and
// letters with brackets. A cell has a bit for each symbol that derives
// characters i to j - 1, so the text parses if the value is odd.

@group(1) @binding(0) var<storage, read> values: array<u32>;

alias Cell = u32;
const NONE = 0u;

const EXPRESSION = 0u;
const OPERATOR = 1u;
const OPEN = 2u;
const CLOSE = 3u;
const OPERATION = 4u;
const CLOSED = 5u;

// In Chomsky normal form: x → y z.
const RULE_COUNT = 4u;
const RULES = array<vec3u, RULE_COUNT>(
  vec3u(EXPRESSION, EXPRESSION, OPERATION),
  vec3u(OPERATION, OPERATOR, EXPRESSION),
  vec3u(EXPRESSION, OPEN, CLOSED),
  vec3u(CLOSED, EXPRESSION, CLOSE),
);

fn base(i: u32) -> Cell {
  switch (values[i]) {
    case 40u: { return 1u << OPEN; }
    case 41u: { return 1u << CLOSE; }
    case 42u, 43u, 45u, 47u: { return 1u << OPERATOR; }
    default: { return 1u << EXPRESSION; }
  }
}

fn apply(rule: vec3u, left: Cell, right: Cell) -> Cell {
  return ((left >> rule.y) & (right >> rule.z) & 1u) << rule.x;
}

fn candidate(i: u32, k: u32, j: u32, left: Cell, right: Cell) -> Cell {
  var symbols = NONE;
  for (var rule = 0u; rule < RULE_COUNT; rule++) {
    symbols |= apply(RULES[rule], left, right);
  }
  return symbols;
}

fn choose(a: Cell, b: Cell) -> Cell {
  return a | b;
}

fn finish(i: u32, j: u32, best: Cell) -> Cell {
  return best;
}

// Optional: a cell answers a question for each symbol, so the trace needs
// to know which one is its goal. An option is a split and a rule.
fn option_count(task: Task) -> u32 {
  return (task.j - task.i - 1u) * RULE_COUNT;
}

fn option_value(task: Task, option: u32) -> Cell {
  let k = task.i + 1u + option / RULE_COUNT;
  return apply(RULES[option % RULE_COUNT], cell(task.i, k), cell(k, task.j)) & (1u << task.goal);
}

fn follow(task: Task, option: u32) -> array<Task, 2> {
  if (option_value(task, option) == NONE) {
    return array(Task(), Task());
  }
  let k = task.i + 1u + option / RULE_COUNT;
  let rule = RULES[option % RULE_COUNT];
  return array(Task(task.i, k, rule.y), Task(k, task.j, rule.z));
}
