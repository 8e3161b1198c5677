// @ts-expect-error The package has no types.
import _ from 'lodash';

Object.assign(globalThis, { _ });
