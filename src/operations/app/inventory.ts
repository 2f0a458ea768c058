import * as z from 'zod';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import { type InventoryResult, inventoryText } from './inventory-text.ts';
import { save } from './output.ts';
import { openApp } from './project.ts';
import { fileArgument, projectPathArgument } from './shared.ts';

const input = {
  project_path: projectPathArgument,
  format: z.enum(['text', 'cyclonedx']).optional().describe('cyclonedx gives a bill of materials'),
  output: fileArgument.describe('Write the bill of materials to this file, and print the list'),
};
type Arguments = Input<typeof input>;

export const listInventory = defineOperation({
  command: 'inventory',
  description:
    "List an app's Marketplace modules, widget packages and Java libraries, with their versions and who uses them.",
  input,
  cliOnly: ['format', 'output'],
  example: 'inventory --format cyclonedx --output bom.json',
  readOnly: true,
  async run({ project_path, format, output }: Arguments, context: Context): Promise<InventoryResult> {
    const { inventoryOf } = await import('../../app/analysis/inventory/inventory.ts');
    const open = await openApp(project_path, context);
    const inventory = inventoryOf(open.links(), open.sources(), open.file);
    if (format !== 'cyclonedx' && !output) return inventory;
    const report = (await import('../../app/render/cyclonedx.ts')).billOfMaterials(inventory);
    return output ? { ...inventory, written: save(output, report) } : { ...inventory, report };
  },
  render: (result: InventoryResult): string => result.report ?? inventoryText(result),
});
