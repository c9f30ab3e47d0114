// Reads the structure from the table. A task's goal is the question that it
// asks of its cell. The options are those of zuker.wgsl: first the special
// ones, and then the splits or the inner pairs.

const SPECIAL_OPTIONS = 3u;

fn option_count(task: Task) -> u32 {
  switch (task.goal) {
    case MULTI: { return SPECIAL_OPTIONS + 1u; }
    case PAIRED: { return SPECIAL_OPTIONS + inner_count(task.i, task.j); }
    default: { return SPECIAL_OPTIONS + task.j - task.i - 1u; }
  }
}

// What an option is made of, and the energy that it adds to those parts.
struct Way {
  first: Task,
  second: Task,
  energy: i32,
}

fn way_of(task: Task, option: u32) -> Way {
  let i = task.i;
  let j = task.j;
  let k = i + 1u + option - SPECIAL_OPTIONS;
  let stem = Task(i, j, PAIRED);
  switch (task.goal) {
    case OPEN: {
      if (option == 0u) { return Way(Task(), Task(), 0); }
      if (option == 1u && can_close(i, j)) { return Way(stem, Task(), exterior_stem(i, j - 1u)); }
      if (option >= SPECIAL_OPTIONS) { return Way(Task(i, k, OPEN), Task(k, j, OPEN), 0); }
    }
    case MULTI: {
      if (option == 0u && can_close(i, j)) { return Way(stem, Task(), multi_stem(i, j - 1u)); }
      if (option == 1u) { return Way(Task(i, j, BRANCHED), Task(), 0); }
      if (option == 2u) { return Way(Task(i + 1u, j, MULTI), Task(), 0); }
      if (option == 3u) { return Way(Task(i, j - 1u, MULTI), Task(), 0); }
    }
    case BRANCHED: {
      if (option >= SPECIAL_OPTIONS) { return Way(Task(i, k, MULTI), Task(k, j, MULTI), 0); }
    }
    default: {
      if (option == 0u) { return Way(Task(), Task(), hairpin(i, j - 1u)); }
      if (option == 1u) { return Way(Task(i + 1u, j - 1u, BRANCHED), Task(), multi_closing(i, j - 1u)); }
      if (option >= SPECIAL_OPTIONS) {
        let inner = inner_interval(i, j, option - SPECIAL_OPTIONS);
        if (inner.x < inner.y) {
          return Way(Task(inner.x, inner.y, PAIRED), Task(), two_pair_loop(i, j - 1u, inner.x, inner.y - 1u));
        }
      }
    }
  }
  return Way(Task(), Task(), IMPOSSIBLE);
}

fn energy_of(task: Task) -> i32 {
  if (task.i == task.j) {
    return 0;
  }
  return cell(task.i, task.j)[task.goal];
}

fn option_value(task: Task, option: u32) -> Cell {
  let way = way_of(task, option);
  return Cell(way.energy + energy_of(way.first) + energy_of(way.second));
}

fn follow(task: Task, option: u32) -> array<Task, 2> {
  let way = way_of(task, option);
  return array(way.first, way.second);
}
