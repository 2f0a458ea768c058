import { CorruptUnit } from './cursor.ts';
import { ModelNode } from './node.ts';

export { CorruptUnit };

/** A unit's place in the tree of the app. Ids are GUIDs in their text form. */
export interface UnitRow {
  id: string;
  containerId: string;
  containment: string;
}

/** What a unit holds, or why that cannot be read. */
export type UnitContent =
  { bytes: Buffer; root: ModelNode; fault?: never } | { fault: string; bytes?: never; root?: never };

export type Unit = UnitRow & UnitContent;

/** An app as it is stored, wherever its bytes came from. */
export interface StoredApp {
  name: string;
  mendixVersion: string;
  format: 'v1' | 'v2';
  units: Unit[];
  protectedModules: string[];
}

/** Spelled out, since two spreads for each of thousands of units show in a profile. */
export function unitOf({ id, containerId, containment }: UnitRow, { bytes, root, fault }: UnitContent): Unit {
  return root ? { id, containerId, containment, bytes, root } : { id, containerId, containment, fault };
}

/** Checks the unit's top level only: damage deeper down shows when that part is read. */
export function parseUnit(content: Uint8Array | undefined): UnitContent {
  if (!content) return { fault: 'its contents are missing' };
  const bytes = Buffer.isBuffer(content)
    ? content
    : Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  try {
    const root = new ModelNode(bytes);
    for (const cursor = root.cursor(); cursor.next(); );
    return root.type ? { bytes, root } : { fault: 'it has no type' };
  } catch (error) {
    return { fault: isLfsPointer(bytes) ? 'it is a Git LFS pointer' : faultOf(error) };
  }
}

/** Why a unit could not be read. Any other error is thrown again. */
export function faultOf(error: unknown): string {
  if (error instanceof CorruptUnit) return error.message;
  throw error;
}

export function isLfsPointer(start: Buffer): boolean {
  return start.toString('latin1', 0, 23) === 'version https://git-lfs';
}

/** Where a v2 app keeps a unit, from the folder of its .mpr. */
export function unitPath(id: string): string {
  return `mprcontents/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}.mxunit`;
}
