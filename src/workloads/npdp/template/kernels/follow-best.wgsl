// How a solution is read from the table: take the best candidate of an
// interval, and go on with the intervals that it was made from. A
// recurrence whose cell answers several questions at once defines these
// three functions itself, and tells the questions apart by `goal`. The
// whole row starts with goal 0.

// The splits come first, and then the inner intervals.
fn option_count(task: Task) -> u32 {
  return task.j - task.i - 1u + inner_count(task.i, task.j);
}

fn option_value(task: Task, option: u32) -> Cell {
  let k = task.i + 1u + option;
  if (k < task.j) {
    return split_candidate(task.i, k, task.j);
  }
  return inner_candidate(task.i, task.j, k - task.j);
}

// At most two tasks that do not overlap. `Task()` is none.
fn follow(task: Task, option: u32) -> array<Task, 2> {
  let k = task.i + 1u + option;
  if (k < task.j) {
    return array(Task(task.i, k, 0u), Task(k, task.j, 0u));
  }
  let inner = inner_interval(task.i, task.j, k - task.j);
  return array(Task(inner.x, inner.y, 0u), Task());
}
