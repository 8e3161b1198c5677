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
  nameFeedback,
  assignOwners(splitItems) {
    const ownedItems = splitItems.flatMap(assignOwner);
    return ownedItems.length > 0 ? ownedItems : undefined;
  },
};

/** Moodle splits the name at its underscores, and reads the second part as the participant's or the group's number. */
function nameFeedback(paths: readonly string[]): string[] {
  const names = new Map<string, string>();
  for (const path of paths) {
    const [, name = '', id, , file] = path.split('/').flatMap((part) => NAME.exec(part) ?? []);
    // Before 4.1, Moodle wrote an underscore after the plugin's name, and needs it back.
    const end = file === undefined ? '' : '_';
    if (id) names.set(id, `${name.replace(/[_\\:]/g, ' ')}_${id}_assignsubmission_file${end}/feedback.html`);
  }
  return [...names.values()];
}

function assignOwner({ item, top, rest }: SplitItem): OwnedItem[] {
  const [, name, id = name, plugin, file = ''] = NAME.exec(top) ?? [];
  if (!id) return [];
  const path = pathBelow(file, rest);
  return [{ item, student: { id, name }, name: path, isOnlineText: plugin === 'onlinetext' && /\.html$/.test(path) }];
}
