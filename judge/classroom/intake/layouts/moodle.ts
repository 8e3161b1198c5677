import { type Claim, type Layout, type Placed, pathBelow } from './layout.ts';

// In a team's name the number is the group's, and the default group has none.
const NAME = /^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$/s;

export const moodle: Layout = {
  name: 'moodle',
  isIdKnown: false,
  claims(placed) {
    const claims = placed.flatMap(claimOf);
    return claims.length > 0 ? claims : undefined;
  },
};

function claimOf({ item, top, rest }: Placed): Claim[] {
  const [, name, id = name, plugin, file = ''] = NAME.exec(top) ?? [];
  if (!id) return [];
  const path = pathBelow(file, rest);
  return [{ item, student: { id, name }, name: path, isOnlineText: plugin === 'onlinetext' && /\.html$/.test(path) }];
}
