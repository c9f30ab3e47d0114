// The traceback: reads the best solution from the finished table. It runs
// on the GPU, so that only the solution is copied to the host. A task is an
// interval still to be explained, and a workgroup compares its options. One
// workgroup takes the long intervals, which depend on each other. It sets
// the short ones aside, for many workgroups to finish at once.

override TRACE_LANES: u32 = 64u;

struct Task {
  i: u32,
  j: u32,
  goal: u32,
}

struct Solution {
  steps_taken: atomic<u32>,
  tasks_set_aside: atomic<u32>,
  // Each is i, j, goal and the option taken.
  steps: array<vec4u>,
}

struct Current {
  task: Task,
  options: u32,
}

struct Pick {
  value: Cell,
  option: u32,
}

@group(0) @binding(7) var<storage, read_write> solution: Solution;
// Waiting tasks never overlap, so those within (i, j) fit in the places
// from i to j - 1.
@group(0) @binding(8) var<storage, read_write> waiting: array<Task>;
@group(0) @binding(9) var<storage, read_write> set_aside: array<Task>;

var<workgroup> picks: array<Pick, TRACE_LANES>;
var<workgroup> current: Current;
var<workgroup> short_tasks: u32;

// The first of equal options wins, so the solution does not depend on the
// number of lanes.
fn better_pick(a: Pick, b: Pick) -> Pick {
  let chosen = choose(a.value, b.value);
  if (all(chosen == b.value) && (b.option < a.option || any(chosen != a.value))) {
    return b;
  }
  return a;
}

fn pick_option(task: Task, count: u32, lane: u32) {
  var best = Pick(NONE, 0u);
  for (var option = lane; option < count; option += TRACE_LANES) {
    best = better_pick(best, Pick(option_value(task, option), option));
  }
  picks[lane] = best;
  // A reduction by fours, which takes half as many barriers as by twos.
  for (var remaining = min(count, TRACE_LANES); remaining > 1u; remaining = (remaining + 3u) / 4u) {
    workgroupBarrier();
    let kept = (remaining + 3u) / 4u;
    if (lane < kept) {
      for (var quarter = 1u; quarter < 4u; quarter++) {
        if (lane + quarter * kept < remaining) {
          best = better_pick(best, picks[lane + quarter * kept]);
        }
      }
      picks[lane] = best;
    }
  }
}

// The top of the workgroup's stack in `waiting`. Only lane 0 uses it.
var<private> stack_top: u32;

// Stacks what follows from an option, but for one task, which it returns.
fn stack_parts(task: Task, option: u32, shortest: u32) -> Task {
  var parts = follow(task, option);
  var next = Task();
  for (var index = 0u; index < 2u; index++) {
    let part = parts[index];
    if (part.j >= part.i + shortest && next.j == 0u) {
      next = part;
    } else if (part.j >= part.i + shortest) {
      waiting[stack_top] = part;
      stack_top++;
    } else if (part.j >= part.i + 2u) {
      set_aside[atomicAdd(&solution.tasks_set_aside, 1u)] = part;
    }
  }
  return next;
}

// Makes a task the workgroup's current one.
fn announce(task: Task) {
  current = Current(task, 0u);
  if (task.j >= task.i + 2u) {
    current.options = option_count(task);
  }
}

// Traces the current task and all that follows from it, down to intervals
// of length `shortest`.
fn trace_down(lane: u32, shortest: u32) {
  var now = workgroupUniformLoad(&current);
  let bottom = now.task.i;
  stack_top = bottom;
  while (now.task.j >= now.task.i + 2u) {
    // Asked for early, so that the answer is back by the time that it is
    // needed.
    var place = 0u;
    if (lane == 0u) {
      place = atomicAdd(&solution.steps_taken, 1u);
    }
    pick_option(now.task, now.options, lane);
    if (lane == 0u) {
      var next = Task();
      // A trace that goes in circles ends when there is no more room.
      if (place < arrayLength(&solution.steps)) {
        solution.steps[place] = vec4u(now.task.i, now.task.j, now.task.goal, picks[0].option);
        next = stack_parts(now.task, picks[0].option, shortest);
      }
      if (next.j == 0u && stack_top > bottom) {
        stack_top--;
        next = waiting[stack_top];
      }
      announce(next);
    }
    now = workgroupUniformLoad(&current);
  }
}

@compute @workgroup_size(TRACE_LANES)
fn trace_long(@builtin(local_invocation_index) lane: u32) {
  if (lane == 0u) {
    announce(Task(0u, sweep.points - 1u, 0u));
  }
  // With short intervals of s points, this pass takes about 2 n / s steps and
  // the next about s. Their sum is least at s = √(2 n).
  trace_down(lane, max(16u, u32(sqrt(2.0 * f32(sweep.points)))));
}

@compute @workgroup_size(TRACE_LANES)
fn trace_short(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (lane == 0u) {
    short_tasks = atomicLoad(&solution.tasks_set_aside);
  }
  let count = workgroupUniformLoad(&short_tasks);
  for (var index = group.x; index < count; index += groups.x) {
    if (lane == 0u) {
      announce(set_aside[index]);
    }
    trace_down(lane, 2u);
  }
}
