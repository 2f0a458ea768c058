import type { App } from '../../../model/app.ts';
import type { Attribute } from '../../../model/domain.ts';

/** Whether an attribute is stored in a table, would make a good index, and has none. */
export function lacksIndex(attribute: Attribute, { domain }: App): boolean {
  const { owner, calculatedBy } = attribute;
  const isStored = domain.isPersistable(owner.qualifiedName) === true && !owner.source && !calculatedBy;
  return isStored && isSelective(attribute) && !isIndexed(attribute);
}

/** A uniqueness rule is kept by an index too. */
export function isIndexed({ name, owner, qualifiedName }: Attribute): boolean {
  return (
    owner.indexes.some(({ columns }) => columns[0]?.name === name) ||
    owner.validationRules.some(({ attribute, kind }) => attribute === qualifiedName && kind === 'unique')
  );
}

/** Few values make a poor index, and unlimited text cannot have one. */
function isSelective({ type, length }: Attribute): boolean {
  return type === 'String' ? length !== 0 : /^(Integer|Long|AutoNumber|DateTime|Decimal)$/.test(type);
}
