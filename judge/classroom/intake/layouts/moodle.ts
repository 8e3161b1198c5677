import { type Layout, type OwnedItem, pathBelow, type SplitItem } from './layout.ts';

// In a team's folder name, the number is the group's id. The default group has no number.
const NAME = /^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$/s;

declare module './layout.ts' {
  interface SiteLayouts {
    moodle: Layout;
  }
}

export const moodle: Layout = {
  name: 'moodle',
  isIdKnown: false,
  usesWorksheet: true,
  assignOwners(splitItems) {
    const ownedItems = splitItems.flatMap(assignOwner);
    return ownedItems.length > 0 ? ownedItems : undefined;
  },
};

function assignOwner({ item, top, rest }: SplitItem): OwnedItem[] {
  const [, name, id = name, plugin, file = ''] = NAME.exec(top) ?? [];
  if (!id) return [];
  const path = pathBelow(file, rest);
  return [{ item, student: { id, name }, name: path, isOnlineText: plugin === 'onlinetext' && /\.html$/.test(path) }];
}
