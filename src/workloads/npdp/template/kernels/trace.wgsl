// Traces the solution back where the table lies, so that only the solution travels to the host.
// A workgroup weighs the options of one task at a time. One workgroup takes the long intervals, which depend
// on each other, and sets the short ones aside for many workgroups to finish at once.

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

struct Pick {
  value: Cell,
  option: u32,
}

@group(0) @binding(7) var<storage, read_write> solution: Solution;
// Waiting tasks never overlap, so those within (i, j) fit in places i to j - 1.
@group(0) @binding(8) var<storage, read_write> waiting: array<Task>;
@group(0) @binding(9) var<storage, read_write> set_aside: array<Task>;

var<workgroup> picks: array<Pick, TRACE_LANES>;
var<workgroup> current_task: Task;
var<workgroup> shared_count: u32;

// The first of equal options wins, so the solution does not depend on the number of lanes.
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
  let busy = clamp(count, 2u, TRACE_LANES);
  for (var active_lanes = 1u << firstLeadingBit(busy - 1u); active_lanes > 0u; active_lanes /= 2u) {
    workgroupBarrier();
    if (lane < active_lanes) {
      picks[lane] = better_pick(picks[lane], picks[lane + active_lanes]);
    }
  }
}

// Notes the option taken, stacks what follows from it, and returns the new top of the stack.
fn take_option(task: Task, option: u32, old_top: u32, shortest: u32) -> u32 {
  var top = old_top;
  let place = atomicAdd(&solution.steps_taken, 1u);
  if (place >= arrayLength(&solution.steps)) {
    return top;
  }
  solution.steps[place] = vec4u(task.i, task.j, task.goal, option);
  var parts = follow(task, option);
  for (var index = 0u; index < 2u; index++) {
    let part = parts[index];
    if (part.j >= part.i + shortest) {
      waiting[top] = part;
      top++;
    } else if (part.j >= part.i + 2u) {
      set_aside[atomicAdd(&solution.tasks_set_aside, 1u)] = part;
    }
  }
  return top;
}

// Traces `current_task` and all that follows from it, down to intervals of length `shortest`.
fn trace_down(lane: u32, shortest: u32) {
  var task = workgroupUniformLoad(&current_task);
  let bottom = task.i;
  var top = bottom;
  while (task.j >= task.i + 2u) {
    if (lane == 0u) {
      shared_count = option_count(task);
    }
    pick_option(task, workgroupUniformLoad(&shared_count), lane);
    if (lane == 0u) {
      top = take_option(task, picks[0].option, top, shortest);
      current_task = Task();
      if (top > bottom) {
        top--;
        current_task = waiting[top];
      }
    }
    task = workgroupUniformLoad(&current_task);
  }
}

@compute @workgroup_size(TRACE_LANES)
fn trace_long(@builtin(local_invocation_index) lane: u32) {
  if (lane == 0u) {
    current_task = Task(0u, sweep.points - 1u, 0u);
  }
  trace_down(lane, max(16u, sweep.points / 64u));
}

@compute @workgroup_size(TRACE_LANES)
fn trace_short(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (lane == 0u) {
    shared_count = atomicLoad(&solution.tasks_set_aside);
  }
  let count = workgroupUniformLoad(&shared_count);
  for (var index = group.x; index < count; index += groups.x) {
    if (lane == 0u) {
      current_task = set_aside[index];
    }
    trace_down(lane, 2u);
  }
}
