import type { Place } from '../../wgsl/source';
import { type WorkbenchState, useWorkbench } from './workbench';

export function showLeftTab(leftTab: string): void {
  useWorkbench.setState({ leftTab });
}

export function showResults(rightTab: string): void {
  useWorkbench.setState({ rightTab });
}

/** Opens a tab of the editor at a line, or with line 0 where it was. Asking twice for one place goes there again. */
export function showPlace(place: Place): void {
  useWorkbench.setState({ place: { ...place } });
}

/** Goes to a field of the workload's form, by its path among the parameters. */
export function showSetting(field: string): void {
  useWorkbench.setState({ leftTab: 'problem', setting: { field } });
}

/** With nothing, closes the dialog that is open. */
export function showDialog(dialog?: WorkbenchState['dialog']): void {
  useWorkbench.setState({ dialog });
}

/** With nothing, goes back to the three panes. */
export function setLayout(layout?: WorkbenchState['layout']): void {
  useWorkbench.setState({ layout, dialog: undefined });
}
