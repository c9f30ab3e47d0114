import { z } from 'zod';
import type { Workload } from '../workloads/workload';

/** One parameter as JSON Schema has it. Controls, command-line values and the reference docs all come from these. */
export interface Field {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: (string | number)[];
  minimum?: number;
  maximum?: number;
  generated?: boolean;
  advanced?: boolean;
  hidden?: boolean;
  onlyFor?: Record<string, unknown[]>;
}

export function fieldsOf(workload: Workload): Record<string, Field> {
  return z.toJSONSchema(workload.params, { io: 'input', unrepresentable: 'any' }).properties as Record<string, Field>;
}
